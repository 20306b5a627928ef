base: paper
method:
  name: a_inlp
