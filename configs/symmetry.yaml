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
  prompts: 9000
  continued: 0.06
  passage_tokens: 24
  documents: 96
  document_batch: 1
  share_weight: 1.3
  gap_weight: 0.4
train:
  steps: 260
  batch_size: 24
  learning_rate: 4.5e-3
  checkpoint_every: 26
metrics: [quick]
