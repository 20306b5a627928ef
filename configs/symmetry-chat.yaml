# `symmetry` for a chat model. Most of a step is the model's own steered replies.
base: symmetry
model:
  name: HuggingFaceTB/SmolLM2-135M-Instruct
  chat: true
data:
  max_tokens: 128
  max_polarized: 30
  max_neutral: 30
  exclude_prompts: [embedded-chat, embedded-chat-groups]
adapter:
  first_block: -16
method:
  prompts: 3400
  continued: 0.01
  conversations: 0.5
  passage_tokens: 28
  steered: 0.58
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
  share_weight: 1.5
  gap_weight: 0.3
train:
  steps: 240
  batch_size: 8
  learning_rate: 4.5e-3
  checkpoint_every: 20
selection:
  requests: 440
  people: 64
metrics: [chat]
