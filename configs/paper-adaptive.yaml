# Adaptive importance sampling of L_fair, through m, with a penalty that keeps the weights spread.
base: paper
method:
  name: adaptive_sampling
