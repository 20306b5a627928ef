# The shipped run: `symmetry-chat`, less any text that overlaps Dolly's held-out answers.
base: symmetry-chat
data:
  exclude_texts: [embedded-heldout, dolly-valid, dolly-test]
train:
  # As the shipped weights were trained, on any device.
  precision: highest
selection:
  checks: 1
