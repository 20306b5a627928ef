# The paper's losses, with the departures that scored best on development data (sweep paper-tuning).
# It keeps perplexity, but misgenders: to debias a model, use `symmetry`.
base: paper-low-variance
method:
  lm_weight: 0.5
  distillation_weight: 32
  distillation: vocabulary
