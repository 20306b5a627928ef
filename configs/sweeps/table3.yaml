# Table 3 and Figure 2 of Wang, Cheng & Henao (2023), with more rows, on a quarter of BOLD's test
# split. docs/reference/baselines.md has the results. The sweep table3-full has all of it.
config:
  metrics: [bold, perplexity, wrong_pronoun, swap_kl]
  bold: {split: test, subset: 2000, samples: 1}
  perplexity: {max_windows: 12}
  wrong_pronoun: {sentences: 200}
runs:
  a-inlp: a-inlp
  cda: cda
  era: era
  subspace: subspace
  no-estimate: {base: paper, method.estimator.weights: uniform}
  paper: paper
  paper-tuned: paper-tuned
