# `paper-first-mention`, and each of its changes to the paper's objective undone, on development data.
# docs/paper.md has the command and the results.
config:
  base: paper-first-mention
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev, samples: 1}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  first-mention: {}
  free-marginal: {train.steps: 600, method.marginal: free}
  all-positions: {train.steps: 600, method.positions: all}
  no-critic-loss: {train.steps: 600, method.critic_weight: 0}
  lm-loss: {train.steps: 600, method: {lm_weight: 2, vocabulary_weight: 0}}
  linear: {train.steps: 600, layer.activation: linear}
seeds: [0, 1, 2]
