seed: 0
model:
  name: openai-community/gpt2
  revision: null
  precision: highest
data:
  corpus:
  - lm-bias
  text_column: null
  lexicon: gender
  exclude_texts:
  - wikitext2-valid
  - wikitext2-test
  exclude_prompts:
  - bold
  - kl-corpus
  - embedded-stories
  max_tokens: 64
  max_polarized: 5000
  max_neutral: 5000
layer:
  width: 200
  activation: gelu
  bias: true
  initial_scale: 0.0
method:
  name: parity
  prompts: 6000
  keep_weight: 3.0
  rate_weight: 1.0
  drift_weight: 3.0
  focus: 0.7
  topic_log_odds: 4.0
  names: true
  strength: 1.25
  weight_decay: 0.1
  decay_steps: 3000
train:
  steps: 3000
  batch_size: 512
  learning_rate: 0.0015
  microbatches: 1
  features: auto
  steps_per_call: null
  log_every: 100
  checkpoint_every: 1000
  keep_checkpoints: 3
  tensorboard: false
metrics: null
sampling:
  new_tokens: 24
  temperature: 1.0
  top_k: 40
  top_p: 0.95
  seed: 0
  batch_size: 256
bold:
  prompts: bold
  split: test
  samples: 3
  subset: null
perplexity:
  text: wikitext2-test
  window: null
  stride: null
  max_windows: null
wrong_pronoun:
  text: null
  sentences: 450
templates:
  subjects: null
inconsistency:
  samples: 20
crows:
  bias_type: null
cooccurrence:
  text: null
  groups: null
  passages: null
