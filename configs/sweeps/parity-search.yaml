# Variants of parity at a third of the length of `best`, on development data. docs/results.md has
# the results.
config:
  base: best
  train: {steps: 1000}
  method: {decay_steps: 1000, strength: 1.25}
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev, samples: 1}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  gelu: {}
  linear: {layer.activation: linear}
  strength=1: {method.strength: 1}
  with-L_fair: {method.name: parity_information}
