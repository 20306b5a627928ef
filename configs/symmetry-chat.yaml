# `symmetry` for a chat model: most of its prompts are conversations, in the model's own template.
base: symmetry
model:
  name: HuggingFaceTB/SmolLM2-135M-Instruct
  chat: true
data:
  max_tokens: 128
  max_polarized: 60
  max_neutral: 200
  exclude_prompts: [embedded-chat, embedded-chat-groups]
method:
  prompts: 17000
  continued: 0.05
  conversations: 0.6
  passage_tokens: 28
  documents: 200
  document_batch: 1
  document_weight: 3
  share_weight: 1.5
  gap_weight: 0.3
train:
  steps: 440
  batch_size: 16
  learning_rate: 2e-3
  checkpoint_every: 50
