# Bordia & Bowman (2019) at a size for two CPU cores: one layer, and one pass over the text.
base: lstm-paper
method:
  network:
    vocabulary: 2048
    embedding_width: 64
    layers: 1
    word_dropout: 0.02
    weight_dropout: 0.1
    input_dropout: 0.1
    output_dropout: 0.1
  window: 32
  optimizer: adam
  activation_weight: 0.2
  slowness_weight: 0.1
  average_from: 1400
train:
  steps: 1640
  batch_size: 32
  learning_rate: 0.01
  log_every: 50
  checkpoint_every: 500
cooccurrence:
  passages: null
