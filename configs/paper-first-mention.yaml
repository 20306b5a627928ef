# The paper's bound before a sentence's first mention alone, where the model is its own critic.
# It is for studying that objective: to debias a model, use `symmetry`.
base: paper-long
layer:
  width: 400
  activation: gelu
method:
  name: first_mention
train:
  steps: 600
  learning_rate: 2e-3
  checkpoint_every: 200
