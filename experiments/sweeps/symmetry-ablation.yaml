# What each part adds to a short symmetry run, on development data. docs/results.md has the results.
config:
  base: symmetry-short
  # The swapped texts alone.
  method: {steered: 0, wrong_odds: null, wrong_weight: 0}
  selection.checks: 0
  train.features: disk
  model.precision: bfloat16
  metrics: [balance, description_gap, pronouns, perplexity]
  balance: {split: dev, wordings: 4}
  description_gap: {split: dev, samples: 0}
  pronouns: {split: dev, wordings: 3}
  perplexity: {text: wikitext2-valid, max_windows: 3}
runs:
  symmetry: {}
  adam: {method.optimizer: adam}
  no-cell-losses: {method: {cell_weight: 0, share_weight: 0}}
  no-gap-loss: {method.gap_weight: 0}
  corpus-only: {method.prompts: 0, data: {max_polarized: 600, max_neutral: 600}}
