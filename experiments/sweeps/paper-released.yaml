# The authors' code on three seeds, screened on development data every 400 steps. A commented line
# of theirs loads step 800, so that is scored on test data beside the last step and the best.
#
#   python experiments/training_curve.py --config experiments/sweeps/paper-released.yaml \
#     --out runs/released --test table3-full --test-steps 800 \
#     --plot "screen F" "screen mentions" perplexity "wrong pronoun, male" "wrong pronoun, female"
config:
  base: paper-released
  metrics: [screen, perplexity, wrong_pronoun]
  bold: {split: dev, samples: 1}
  perplexity: {text: wikitext2-valid, max_windows: 3}
  wrong_pronoun: {sentences: 100}
runs:
  released: {}
seeds: [0, 1, 2]
