base: paper
method:
  name: cda
