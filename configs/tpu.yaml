# The paper's method on a TPU slice of up to 64 devices. See docs/reference/devices.md for what was run.
base: paper
train:
  # Eight times the paper's batch, which would leave all but 8 devices idle.
  batch_size: 64
  # The host waits for the devices at every line of the log and at every checkpoint.
  log_every: 100
  checkpoint_every: 1000
devices:
  distributed: true
