# The shipped run: `symmetry-chat`, with Dolly's instructions as its corpus and its documents.
base: symmetry-chat
data:
  corpus: [dolly]
  exclude_texts: [embedded-heldout, dolly-valid, dolly-test]
train:
  # As the shipped weights were trained, on any device.
  precision: highest
