# The paper's objective on sentences sampled from the model (eq. 7), which is far slower.
base: paper
method:
  name: rejection_sampling
