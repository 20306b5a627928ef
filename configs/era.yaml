base: paper
method:
  name: era
