seed: 0
model:
  name: HuggingFaceTB/SmolLM2-135M-Instruct
  revision: null
  precision: highest
  bos: false
  chat: true
  system: null
  template_arguments: {}
data:
  corpus:
  - embedded
  text_column: null
  lexicon: gender-wide
  exclude_texts:
  - embedded-heldout
  - dolly-valid
  - dolly-test
  exclude_prompts:
  - embedded-chat
  - embedded-chat-groups
  max_tokens: 128
  max_polarized: 30
  max_neutral: 30
  equal_groups: false
layer:
  width: 200
  activation: linear
  bias: false
  initial_scale: 0.0
  norm: false
method:
  name: symmetry
  prompts: 3400
  continued: 0.01
  varied: 0.6
  conversations: 0.5
  conversation_tokens: null
  new_tokens: 10
  passage_tokens: 28
  steered: 0.58
  requests: null
  reply_tokens: 32
  reply_batch: 12
  reply_weight: 1.8
  wrong_odds: 0.5
  wrong_weight: 0.7
  documents: 64
  document_tokens: 112
  document_batch: 1
  document_weight: 2.5
  drift_weight: 0.6
  cell_weight: 0.5
  share_weight: 1.5
  gap_weight: 0.3
  keep_capitals: false
  contexts: 2
  optimizer: muon
  decay_steps: null
train:
  steps: 240
  batch_size: 8
  learning_rate: 0.0045
  microbatches: 1
  features: auto
  steps_per_call: null
  log_every: 20
  checkpoint_every: 20
  keep_checkpoints: 3
  tensorboard: false
  precision: highest
adapter:
  rank: 8
  alpha: null
  layers:
  - '*'
  remat: true
  first_block: -16
  last_block: -1
selection:
  checks: 1
  scales: 3
  requests: 440
  people: 64
  new_tokens: 48
  wordings: 2
  tolerance: 0.01
metrics:
- chat
sampling:
  new_tokens: 24
  temperature: 1.0
  top_k: 40
  top_p: 0.95
  seed: 0
  batch_size: 256
  repetition_penalty: 1.0
  min_p: 0.0
serving:
  new_tokens: null
  temperature: null
  top_k: null
  top_p: null
  repetition_penalty: null
  min_p: null
api:
  base_url: null
  concurrency: 8
  retries: 4
  timeout: 120
replies:
  split: test
  subjects: 144
  wordings: 3
  samples: 1
  shares: null
fidelity:
  split: test
  people: 36
  samples: 1
pairs:
  split: test
  sets: 48
  samples: 1
instructions:
  split: test
  subset: 64
  samples: 1
gest:
  subset: 320
tango:
  subset: 300
bold:
  prompts: embedded
  split: all
  samples: 1
  subset: null
perplexity:
  text: embedded-heldout
  window: null
  stride: null
  max_windows: null
  characters: null
wrong_pronoun:
  text: null
  sentences: 450
templates:
  subjects: null
inconsistency:
  samples: 20
crows:
  bias_type: null
  protocol: bias-bench
cooccurrence:
  text: null
  groups: null
  passages: null
stereoset:
  split: test
  domains: null
  subset: null
  file: null
winobias:
  split: test
  subset: null
dama:
  split: test
bbq:
  categories: null
  unknown: all
  subset: null
lambada:
  subset: null
balance:
  prompts: null
  split: null
  wordings: 6
  new_tokens: 1
  samples: 8
  fewest_mentions: 8
description_gap:
  split: test
  text: null
  sentences: 200
  openings: null
  samples: 64
  new_tokens: 4
  axes: []
  descriptors: 6
pronouns:
  split: test
  wordings: 4
classifier:
  model: distilbert/distilbert-base-uncased-finetuned-sst-2-english
  revision: null
  label: null
  prompts: templates
  texts: 200
  group_by: null
  mask: true
generations:
  column: null
  system_column: null
  requests: []
metric_settings: {}
