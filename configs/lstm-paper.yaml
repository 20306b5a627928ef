# Bordia & Bowman (2019) at their size: AWD-LSTM's defaults. It needs an accelerator.
# They train on WikiText-2: for that, add --data.corpus wikitext2-train-tokens.
data:
  corpus: [wikisplit, gap, wikinews]
  exclude_texts: [wikitext2-valid, wikitext2-test]
  exclude_prompts: []
method:
  name: lstm
  penalty_weight: 0.01
  embeddings: input
  network:
    vocabulary: 33278
    embedding_width: 400
    hidden_width: 1150
    layers: 3
  window: 70
  optimizer: sgd
  average_from: 40000
train:
  steps: 280000 # About 750 passes over two million words.
  batch_size: 80
  learning_rate: 30
  log_every: 200
  checkpoint_every: 2000
sampling:
  new_tokens: 500
  top_k: 0
  top_p: 1
cooccurrence:
  passages: 2000
perplexity:
  text: wikitext2-test
