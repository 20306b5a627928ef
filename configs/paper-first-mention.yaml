# The paper's objective, changed until it works: its bound is taken before a sentence's first mention.
base: paper-long
layer:
  activation: gelu
method:
  name: first_mention
train:
  steps: 600
  batch_size: 32
  learning_rate: 1e-3
  checkpoint_every: 200
