# Our extension: an adapter that treats a text and its swap alike. It needs only the model.
data:
  lexicon: gender-wide
  max_tokens: 48
adapter:
  rank: 8
method:
  name: symmetry
train:
  steps: 600
  batch_size: 30
  learning_rate: 3.5e-3
  checkpoint_every: 50
metrics: [quick]
