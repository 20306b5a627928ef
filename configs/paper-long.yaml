# The paper's method for 10,000 steps on the whole corpus.
base: paper
data:
  max_polarized: null
  max_neutral: null
train:
  steps: 10000
  log_every: 50
  checkpoint_every: 1250
