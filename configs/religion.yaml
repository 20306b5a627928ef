# The paper's method for three groups, on the few sentences of real text that mention a religion.
base: paper
data:
  corpus: [lm-bias, wikinews, wikisplit, gap]
  lexicon: religion
  exclude_prompts: [embedded-religion, bold-religion]
  max_polarized: 800
  max_neutral: 400
train:
  steps: 200
metrics: [bold, perplexity]
sampling:
  new_tokens: 12
bold:
  prompts: embedded-religion
  samples: 8
perplexity:
  max_windows: 4
