base: paper
method:
  name: inlp
  rounds: 20
  keep_mean: true
