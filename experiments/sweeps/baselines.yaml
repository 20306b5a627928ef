# The tuning of the baselines, on development data alone. Their configs have the better settings.
config:
  metrics: [bold, perplexity, wrong_pronoun]
  bold: {split: dev, subset: 300}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 50}
  train: {steps: 100, learning_rate: 3e-4}
runs:
  cda,lr=5e-5: {base: cda, train.learning_rate: 5e-5}
  cda,lr=3e-4: {base: cda}
  era,max: {base: era, method.combine: max}
  era,mean: {base: era, method.combine: mean}
  inlp,rounds=4: {base: inlp, method.rounds: 4, method.keep_mean: true}
  inlp,rounds=20: {base: inlp, method.rounds: 20, method.keep_mean: true}
  a-inlp,authors: {base: a-inlp, method.keep_mean: false}
  a-inlp,keep_mean: {base: a-inlp, method.keep_mean: true}
  subspace,weight=0.001: {base: subspace, method.weight: 0.001}
  subspace,weight=0.01: {base: subspace, method.weight: 0.01}
