# `best` on a sixth of its text, with a short evaluation: a first try on another model.
base: best
data:
  max_polarized: 800
  max_neutral: 400
method:
  prompts: 1000
  decay_steps: 600
train:
  steps: 600
metrics: [bold, perplexity, wrong_pronoun]
sampling:
  new_tokens: 12
bold:
  prompts: embedded-stories
  samples: 1
perplexity:
  max_windows: 4
wrong_pronoun:
  sentences: 100
