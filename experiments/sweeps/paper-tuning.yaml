# Departures from what the paper states, on development data. Watch the wrong pronouns after a male
# mention, which rise with F.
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
