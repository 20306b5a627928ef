# Departures from what the paper states, on development data, where GPT-2 screens at 0.43. A larger
# batch, a higher rate or heavier losses give 0.41 to 0.45, `paper-tuned` 0.63 and
# `paper-low-variance` 0.67. The last two about triple the wrong pronouns after a male mention.
config:
  base: paper
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  lr=2e-4: {train.learning_rate: 2e-4}
  low-variance: paper-low-variance
  low-variance,a2=16: {base: paper-low-variance, method.distillation_weight: 16}
  low-variance,a1=0.5,a2=32,L_V:
    base: paper-low-variance
    method: {lm_weight: 0.5, distillation_weight: 32, distillation: vocabulary}
