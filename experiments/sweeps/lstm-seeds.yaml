# Whether Bordia & Bowman's penalty lowers the bias by more than seeds differ. The first λ is the control.
#
#   python experiments/seed_intervals.py --config experiments/sweeps/lstm-seeds.yaml --out runs/lstm-seeds
config:
  base: lstm-wikitext2
  # Under half the cost of that config, so that the twelve runs take under two hours of one core.
  # So short a run of SGD learns almost none of the bias, and Adam learns it sooner.
  method: {network.embedding_width: 128, sampled_words: 768, optimizer: adam, average_from: 3000}
  train: {steps: 3600, learning_rate: 7e-3}
  cooccurrence.passages: 1000
grid:
  method.penalty_weight: [0, 0.01, 0.1]
seeds: [0, 1, 2, 3]
