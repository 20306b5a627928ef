# Evaluation only: the small audit of a chat model in `make run`, which reads short whole replies.
metrics: [replies, fidelity]
serving:
  new_tokens: 48
replies:
  wordings: 2
fidelity:
  people: 24
