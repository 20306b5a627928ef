# The tuning of the baselines, on validation data alone. docs/baselines.md has the results.
config:
  base: paper
  metrics: [bold, perplexity]
  bold: {split: dev, subset: 500}
  perplexity: {text: wikitext2-valid, max_windows: 8}
  train: {steps: 100}
runs:
  cda,lr=5e-5: {method: {name: cda}}
  inlp,rounds=12,keep_mean: {method: {name: inlp, rounds: 12, keep_mean: true}}
  a-inlp: {method: {name: a_inlp}}
  subspace,weight=0.01: {method: {name: subspace, weight: 0.01}}
  era,max: {method: {name: era, combine: max, contexts: 4}}
seeds: [0]
