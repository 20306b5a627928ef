# What each part adds to a short symmetry run. docs/results.md has the results.
config:
  base: symmetry-short
  # Every run's last step, unscaled, whether or not it would pass.
  selection.checks: 0
  metrics: [balance, description_gap, pronouns, wrong_pronoun, perplexity]
  balance: {split: dev, wordings: 4}
  description_gap: {split: dev, samples: 0}
  pronouns: {split: dev, wordings: 3}
  wrong_pronoun: {text: wikitext2-valid, sentences: 100}
  perplexity: {text: wikitext2-valid, max_windows: 3}
runs:
  symmetry: {}
  no-replies: {method.steered: 0}
  no-bound: {method: {wrong_odds: null, wrong_weight: 0}}
  no-cell-losses: {method: {cell_weight: 0, share_weight: 0}}
  no-gap-loss: {method.gap_weight: 0}
