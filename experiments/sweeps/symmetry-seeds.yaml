# Three seeds of a very short symmetry run, on development data. docs/results.md has the results.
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
seeds: [0, 1, 2]
