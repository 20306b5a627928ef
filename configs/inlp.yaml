base: paper
method:
  name: inlp
