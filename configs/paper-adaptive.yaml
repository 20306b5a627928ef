# The paper's objective with adaptive importance sampling, which keeps the gradient through m.
base: paper
method:
  name: adaptive_sampling
