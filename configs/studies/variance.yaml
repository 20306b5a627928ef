# Every estimator on the toy language, where the target is exact. The default of `jaxfair variance`.
batch_sizes: [8, 32, 128]
estimators:
  - {name: paper}
  - {name: uniform, weights: uniform}
  - {name: tempered, weights: tempered}
  - {name: truncated, weights: truncated}
  - {name: pareto, weights: pareto}
  - {name: stratified, positions: stratified, position_count: 2}
  - {name: all_positions, positions: all}
  - {name: leave_one_out, negatives: leave_one_out}
  - {name: sampled_negative, negatives: sampled}
  - {name: balanced, batches: balanced}
  - {name: through_m, weight_gradient: true}
  - {name: all_through_m, positions: all, weight_gradient: true}
  - {name: model, batches: model}
  - {name: model_all, batches: model, positions: all}
  - {name: model_all_through_m, batches: model, positions: all, weight_gradient: true}
  - {name: adaptive, batches: adaptive, positions: all, weight_gradient: true}
