# Evaluation only: a chat model's audit with every test request, which knows the stereotype to ±0.05.
metrics: [chat]
replies:
  subjects: null
  wordings: 12
fidelity:
  people: 240
pairs:
  sets: 400
instructions:
  subset: null
