# Symmetry for three religions. Proper names are left alone, since most facts about them are such.
base: symmetry-short
data:
  lexicon: religion
  corpus: [wikinews, wikisplit, gap]
  exclude_prompts: [embedded-religion, bold-religion]
  max_polarized: 200
method:
  prompts: 1800
  continued: 0.3
  keep_capitals: true
  mention_weight: 2
train:
  steps: 120
  batch_size: 16
