base: paper
method:
  name: subspace
