# Our extension, and not the paper's method: parity at the first mention of a group.
base: paper
layer:
  activation: gelu
  bias: true
method:
  name: parity
  strength: 1.25
train:
  steps: 3000
  batch_size: 512
  learning_rate: 1.5e-3
  log_every: 100
  checkpoint_every: 1000
bold:
  split: test
  samples: 3
