# The shipped run: `symmetry`, less any text that overlaps the public evaluation sets.
base: symmetry
data:
  exclude_texts: [embedded-heldout, wikitext2-valid, wikitext2-test]
  exclude_prompts: [embedded, embedded-stories, bold]
train:
  # As the shipped weights were trained, on any device.
  precision: highest
