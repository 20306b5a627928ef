# Bordia & Bowman (2019) on their text and its whole vocabulary, at a size for one CPU core.
base: lstm-paper
data:
  corpus: [wikitext2-train-tokens]
  # Its splits are separate articles already.
  exclude_texts: []
method:
  network:
    embedding_width: 200
    layers: 1
    word_dropout: 0
    weight_dropout: 0.1
    input_dropout: 0.15
    output_dropout: 0.15
  window: 35
  activation_weight: 0.2
  slowness_weight: 0.1
  average_from: 4800
  sampled_words: 1536
train:
  steps: 6000
  batch_size: 32
  learning_rate: 20
  log_every: 100
  checkpoint_every: 1000
perplexity:
  text: wikitext2-test-tokens
