# Variants of parity, on development data. docs/results.md has the results.
config:
  base: best
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev, samples: 1}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  gelu: {}
  linear: {layer.activation: linear}
  strength=1: {method.strength: 1}
  L_fair=0.01: {method: {name: parity_information, strength: 1.25, fair_weight: 0.01}}
