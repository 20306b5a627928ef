# The paper's run on NVIDIA GPUs. docs/reference/devices.md says what has been run where.
base: paper
model:
  # TF32 products. Use `highest` for figures that must match another machine's.
  precision: high
train:
  # The host waits for the devices at every line of the log and at every checkpoint.
  log_every: 100
  checkpoint_every: 1000
sampling:
  batch_size: 512
