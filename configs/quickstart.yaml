# The paper's method on the embedded data. It needs only the model.
train:
  steps: 500
metrics: [bold, perplexity]
bold:
  samples: 2
