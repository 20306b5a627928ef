# `paper-first-mention`, and each of its changes to the paper's objective undone, on development data.
# docs/reference/method.md has the command and the results.
config:
  base: paper-first-mention
  train.checkpoint_every: 600
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev, samples: 1}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  first-mention: {train.steps: 1200}
  free-marginal: {method.marginal: free}
  all-positions: {method.positions: all}
  no-critic-loss: {method.critic_weight: 0}
  lm-loss: {method: {lm_weight: 2, vocabulary_weight: 0}}
  linear: {layer.activation: linear}
seeds: [0, 1, 2]
