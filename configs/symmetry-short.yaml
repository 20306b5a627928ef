# A seventh of the steps of `symmetry`, on shorter texts.
base: symmetry
data:
  max_tokens: 24
  max_polarized: 60
  max_neutral: 60
method:
  prompts: 2400
  continued: 0.09
  passage_tokens: 20
  varied: 0
  steered: 0.12
  wrong_odds: 0.8
  documents: 0
  drift_weight: 0
  share_weight: 0.7
  gap_weight: 0.6
train:
  steps: 60
  batch_size: 26
  learning_rate: 5e-3
  checkpoint_every: 50
