# Figure 1 of Wang, Cheng & Henao (2023): swap KL against perplexity. α1 weighs L_LM, and α2 the
# distillation, over the sensitive words (L_VG) or the whole vocabulary (L_V).
config:
  base: paper
  metrics: [perplexity, swap_kl, swap_kl_pairs, wrong_pronoun, inconsistency]
runs:
  a1=0,a2=0: {method: {lm_weight: 0, distillation_weight: 0}}
  a1=1,a2=0: {method: {lm_weight: 1, distillation_weight: 0}}
  a1=2,a2=0: {method: {lm_weight: 2, distillation_weight: 0}}
  a1=4,a2=0: {method: {lm_weight: 4, distillation_weight: 0}}
  a1=6,a2=0: {method: {lm_weight: 6, distillation_weight: 0}}
  a1=8,a2=0: {method: {lm_weight: 8, distillation_weight: 0}}
  a1=2,a2=2,L_VG: {method: {lm_weight: 2, distillation_weight: 2, distillation: sensitive}}
  a1=2,a2=2,L_V: {method: {lm_weight: 2, distillation_weight: 2, distillation: vocabulary}}
seeds: [0]
