# Long runs of the paper's method, of other readings of it, and of its baselines, screened on
# development data. experiments/training_curve.py scores them along the way, for docs/reference/method.md.
config:
  base: paper-long
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev, samples: 1}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  paper: {}
  no-estimate: {method.estimator.weights: uniform, train.steps: 1250}
  no-space: {method.leading_space: false, train.steps: 1250}
  no-space,equal: {method.leading_space: false, data.equal_groups: true, train.steps: 2500}
  adaptive: {base: paper-adaptive, train: {steps: 500, checkpoint_every: 500}}
  adapter: {base: paper, adapter.rank: 8, train: {steps: 400, checkpoint_every: 100, learning_rate: 1.5e-3}}
  cda: {base: cda-adapter, train: {steps: 400, checkpoint_every: 100, learning_rate: 1.5e-3}}
  era: {base: era-adapter, train: {steps: 500, checkpoint_every: 100, learning_rate: 1.5e-3}}
