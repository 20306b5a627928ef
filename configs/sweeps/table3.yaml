# Table 3 and Figure 2 of Wang, Cheng & Henao (2023), with more rows, on BOLD's test split.
config:
  metrics: [bold, perplexity, wrong_pronoun, swap_kl, inconsistency]
  bold: {split: test, samples: 3}
runs:
  a-inlp: a-inlp
  cda: cda
  era: era
  subspace: subspace
  no-estimate: {base: paper, method.estimator.weights: uniform}
  paper: paper
  best: best
