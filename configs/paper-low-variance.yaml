# The paper's objective with uniform weights at all positions, on balanced batches.
base: paper
method:
  balance_groups: true
  estimator:
    weights: uniform
    positions: all
