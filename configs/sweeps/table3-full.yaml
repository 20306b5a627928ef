# Table 3 of Wang, Cheng & Henao (2023) on all of BOLD's test split, with more rows and columns. Its run
# `paper` is that of experiments/sweeps/paper-long.yaml, so it can reuse that --out. CDA and ERA stop where they
# screen best in that sweep. `uniform` is the paper's "w/o Est". LEACE needs PYTHONPATH=examples.
# docs/paper.md has the results.
config:
  base: paper-long
  metrics: [bold, perplexity, wrong_pronoun, balance, description_gap]
  bold: {split: test, samples: 1}
  sampling: {batch_size: 512}
  perplexity: {max_windows: 12}
  wrong_pronoun: {sentences: 200}
  balance: {wordings: 3}
  description_gap: {samples: 0}
subjects: [gpt2-symmetric]
runs:
  a-inlp: {method.name: a_inlp}
  leace: {base: paper, method.name: "own_method:Leace"}
  cda-200: {base: cda-adapter, train: {steps: 200, checkpoint_every: 100, learning_rate: 1.5e-3}}
  era-400: {base: era-adapter, train: {steps: 400, checkpoint_every: 100, learning_rate: 1.5e-3}}
  uniform: {base: paper, method.estimator.weights: uniform}
  paper: {}
