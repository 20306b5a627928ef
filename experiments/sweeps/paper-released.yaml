# The authors' code on three seeds, screened on development data. docs/paper.md has the command.
config:
  base: paper-released
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev, samples: 1}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  released: {}
seeds: [0, 1, 2]
