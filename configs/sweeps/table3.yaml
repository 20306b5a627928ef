# Table 3, Figure 2 and Appendix D of Wang, Cheng & Henao (2023), with more rows, on a sample
# of the test data. For all of it, add --bold.subset null --perplexity.max_windows null.
config:
  metrics: [bold, perplexity, wrong_pronoun, swap_kl, inconsistency]
  bold: {split: test, subset: 1000, samples: 1}
  perplexity: {max_windows: 12}
  wrong_pronoun: {sentences: 150}
  inconsistency: {samples: 5}
runs:
  inlp: inlp
  a-inlp: a-inlp
  cda: cda
  era: era
  subspace: subspace
  no-estimate: {base: paper, method.estimator.weights: uniform}
  paper: paper
  low-variance: paper-low-variance
  best: best
