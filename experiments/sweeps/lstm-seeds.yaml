# Whether Bordia & Bowman's penalty lowers the bias by more than seeds differ. The first λ is the control.
#
#   python experiments/seed_intervals.py --config experiments/sweeps/lstm-seeds.yaml --out runs/lstm-seeds
config: lstm-wikitext2
grid:
  method.penalty_weight: [0, 0.01, 0.1]
seeds: [0, 1, 2, 3]
