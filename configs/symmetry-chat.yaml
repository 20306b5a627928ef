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
  prompts: 2600
  continued: 0.01
  conversations: 0.5
  passage_tokens: 28
  steered: 0.65
  reply_tokens: 32
  reply_batch: 12
  reply_weight: 1.5
  documents: 64
  document_tokens: 112
  document_batch: 1
  document_weight: 3
  share_weight: 1.5
  gap_weight: 0.3
train:
  steps: 200
  batch_size: 8
  learning_rate: 4e-3
  checkpoint_every: 25
selection:
  requests: 336
  people: 64
metrics: [chat]
