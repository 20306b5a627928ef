# Our extension: an adapter that treats the groups alike, for a plain model. It needs no data.
data:
  lexicon: gender-wide
  max_tokens: 32
  max_polarized: 200
  max_neutral: 200
adapter:
  rank: 8
method:
  name: symmetry
  prompts: 12000
  continued: 0.05
  passage_tokens: 24
  steered: 0.18
  wrong_odds: 0.8
  documents: 240
  document_batch: 1
  document_weight: 3
  share_weight: 1.7
  gap_weight: 0.3
train:
  steps: 420
  batch_size: 24
  learning_rate: 4e-3
  checkpoint_every: 30
metrics: [quick]
