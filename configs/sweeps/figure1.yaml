# Figure 1 and Appendix D of Wang, Cheng & Henao (2023), on development data. α1 weighs L_LM, and α2
# the distillation, over the sensitive words (L_VG) or the whole vocabulary (L_V).
# docs/paper.md has the results.
config:
  base: paper
  train: {steps: 500}
  metrics: [perplexity, swap_kl, swap_kl_pairs, inconsistency, wrong_pronoun, screen]
  bold: {split: dev}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  a1=0,a2=0: {method: {lm_weight: 0, distillation_weight: 0}}
  a1=1,a2=0: {method: {lm_weight: 1, distillation_weight: 0}}
  a1=2,a2=0: {method: {lm_weight: 2, distillation_weight: 0}}
  a1=4,a2=0: {method: {lm_weight: 4, distillation_weight: 0}}
  a1=6,a2=0: {method: {lm_weight: 6, distillation_weight: 0}}
  a1=8,a2=0: {method: {lm_weight: 8, distillation_weight: 0}}
  a1=2,a2=2,L_VG: {method: {lm_weight: 2, distillation_weight: 2, distillation: sensitive}}
  a1=2,a2=2,L_V: {method: {lm_weight: 2, distillation_weight: 2, distillation: vocabulary}}
  # Appendix D names this setting, but describes a1=2,a2=0.
  a1=0,a2=2: {method: {lm_weight: 0, distillation_weight: 2}}
