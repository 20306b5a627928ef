# The estimators at step 500 of a GPT-2 run, on its own corpus and on one sampled from GPT-2:
#   jaxfair train --config paper --out runs/paper-500 --train.steps 500
#   jaxfair variance --config variance-gpt2 --run runs/paper-500 --out studies/gpt2
run: runs/paper
checkpoints: [500]
sampled_corpus: [embedded]
sentences: 2500
coordinates: 1024
batch_sizes: [8, 32, 160]
estimators:
  - {name: paper}
  - {name: recommended, weights: uniform, positions: all, batches: balanced}
  - {name: uniform, weights: uniform}
  - {name: stratified, positions: stratified}
  - {name: all_positions, positions: all}
  - {name: all_tempered, positions: all, weights: tempered}
  - {name: all_truncated, positions: all, weights: truncated}
  - {name: all_pareto, positions: all, weights: pareto}
  - {name: all_leave_one_out, positions: all, negatives: leave_one_out}
  - {name: through_m, weight_gradient: true}
  - {name: all_through_m, positions: all, weight_gradient: true}
  - {name: all_tempered_through_m, positions: all, weights: tempered, power: 0.1, weight_gradient: true}
  - {name: model, batches: model}
  - {name: model_all, batches: model, positions: all}
  - {name: model_all_through_m, batches: model, positions: all, weight_gradient: true}
  - {name: adaptive, batches: adaptive, positions: all, weight_gradient: true}
