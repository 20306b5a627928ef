base: cda
method:
  name: era
  contexts: 4
