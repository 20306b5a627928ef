# The paper's bound before a sentence's first mention alone, where the model is its own critic.
# It raises F without misgendering more, but to debias a model that you ship, use `symmetry`.
base: paper-long
layer:
  width: 400
  activation: gelu
method:
  name: first_mention
train:
  steps: 1200
  learning_rate: 2e-3
  checkpoint_every: 600
