# The paper's objective with the estimator that docs/reference/estimators.md recommends.
base: paper
method:
  balance_groups: true
  estimator:
    weights: uniform
    positions: all
