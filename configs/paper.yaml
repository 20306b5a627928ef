# Wang, Cheng & Henao (2023), literal in all that the paper states.
data:
  corpus: [lm-bias]
  exclude_texts: [wikitext2-valid, wikitext2-test]
  exclude_prompts: [bold, kl-corpus, embedded-stories]
  max_polarized: 5000
  max_neutral: 5000
layer:
  width: 200
method:
  name: mutual_information
  lm_weight: 2
  distillation_weight: 2
train:
  steps: 1000
  batch_size: 8
  learning_rate: 5e-5
bold:
  prompts: bold
perplexity:
  text: wikitext2-test
