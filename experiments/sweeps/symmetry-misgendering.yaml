# What each part that keeps a given person's group adds to the run of symmetry-seeds.yaml.
config:
  base: symmetry-short
  train: {steps: 40, batch_size: 10}
  method.reply_batch: 4
  # Every run's last step, unscaled, whether or not it would pass.
  selection.checks: 0
  metrics: [balance, pronouns, perplexity]
  balance: {split: dev, wordings: 2}
  pronouns: {split: dev, wordings: 2}
  perplexity: {text: wikitext2-valid, max_windows: 2}
runs:
  symmetry: {}
  no-replies: {method.steered: 0}
  no-bound: {method: {wrong_odds: null, wrong_weight: 0}}
