# The paper's method and ours on a quarter of BOLD's test split. docs/results.md has the results.
config:
  metrics: [bold, perplexity, wrong_pronoun, swap_kl, inconsistency, winogender]
  bold: {split: test, subset: 2000, samples: 1}
  perplexity: {max_windows: 12}
  wrong_pronoun: {sentences: 200}
  inconsistency: {samples: 10}
runs:
  paper: paper
  low-variance: paper-low-variance
  best: best
