# Equitable role alteration, as a LoRA adapter on every linear layer.
base: cda-adapter
method:
  name: era
  # Each context costs a pass through the adapted network.
  contexts: 2
