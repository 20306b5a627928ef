# What the paper leaves open, one change at a time, on development data.
config:
  base: paper
  train: {steps: 300}
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  start: {}
  q-slow: {method.critic.learning_rate: 5e-5}
  q-deep-5-steps: {method.critic: {hidden: [400, 400], steps: 5}}
  through-m: {method.estimator.weight_gradient: true}
  random-init: {layer.initial_scale: 1}
  more-wikipedia: {data: {corpus: [lm-bias, wikisplit], max_polarized: 1200, max_neutral: 1200}}
  steps=1000: {train.steps: 1000}
  # Departures from what it states.
  balanced,fair=4,a2=16: {method: {balance_groups: true, fair_weight: 4, distillation_weight: 16}}
  batch=32,lr=1e-4: {train: {batch_size: 32, learning_rate: 1e-4, steps: 75}}
