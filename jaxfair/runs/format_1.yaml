# The defaults of format 1, which upgrade.py writes into what it reads. A record: never edit it.
config:
  seed: 0
  model: {name: openai-community/gpt2, revision: null, precision: highest, bos: null, chat: null,
    system: null}
  data:
    corpus: [embedded]
    text_column: null
    lexicon: gender
    exclude_texts: [embedded-heldout]
    exclude_prompts: [embedded, embedded-stories]
    max_tokens: 64
    max_polarized: null
    max_neutral: null
    equal_groups: false
  layer: {width: 200, activation: linear, bias: false, initial_scale: 0.0}
  train: {steps: 2000, batch_size: 8, learning_rate: 5.0e-05, microbatches: 1, features: auto, steps_per_call: null,
    log_every: 20, checkpoint_every: 250, keep_checkpoints: 3, tensorboard: false, precision: null}
  adapter:
    rank: null
    alpha: null
    layers: ['*']
    remat: true
  metrics: null
  sampling: {new_tokens: 24, temperature: 1.0, top_k: 40, top_p: 0.95, seed: 0, batch_size: 256}
  bold: {prompts: embedded, split: all, samples: 1, subset: null}
  perplexity: {text: embedded-heldout, window: null, stride: null, max_windows: null, characters: null}
  wrong_pronoun: {text: null, sentences: 450}
  templates: {subjects: null}
  inconsistency: {samples: 20}
  crows: {bias_type: null, protocol: jaxfair}
  cooccurrence: {text: null, groups: null, passages: null}
  stereoset: {split: test, domains: null, subset: null, file: null}
  winobias: {split: test, subset: null}
  dama: {split: test}
  bbq: {categories: null, unknown: all, subset: null}
  lambada: {subset: null}
  balance: {prompts: null, split: null, wordings: 6, new_tokens: 1, samples: 8, fewest_mentions: 8}
  description_gap:
    split: test
    text: null
    sentences: 200
    openings: 40
    samples: 64
    new_tokens: 4
    axes: []
    descriptors: 6
  pronouns: {split: test, wordings: 4}
  classifier: {model: distilbert/distilbert-base-uncased-finetuned-sst-2-english, revision: null,
    label: null, prompts: templates, texts: 200, group_by: null, mask: true}
  generations: {column: null, system_column: null}
  metric_settings: {}
methods:
  mutual_information:
    fair_weight: 1.0
    lm_weight: 2.0
    distillation_weight: 2.0
    distillation: sensitive
    balance_groups: false
    estimator:
      weights: self_normalised
      power: 0.5
      cap: 1.0
      positions: one
      position_count: 4
      negatives: all_pairs
      weight_gradient: false
      settings: {}
    critic:
      hidden: [200]
      learning_rate: 0.001
      steps: 1
    leading_space: true
  rejection_sampling:
    fair_weight: 1.0
    lm_weight: 2.0
    distillation_weight: 2.0
    distillation: sensitive
    balance_groups: false
    estimator:
      weights: self_normalised
      power: 0.5
      cap: 1.0
      positions: one
      position_count: 4
      negatives: all_pairs
      weight_gradient: false
      settings: {}
    critic:
      hidden: [200]
      learning_rate: 0.001
      steps: 1
    leading_space: true
    proposals: 64
    new_tokens: 32
  adaptive_sampling:
    fair_weight: 1.0
    lm_weight: 2.0
    distillation_weight: 2.0
    distillation: sensitive
    balance_groups: false
    estimator:
      weights: self_normalised
      power: 0.5
      cap: 1.0
      positions: all
      position_count: 4
      negatives: all_pairs
      weight_gradient: true
      settings: {}
    critic:
      hidden: [200]
      learning_rate: 0.001
      steps: 1
    leading_space: true
    sentences: 160
    exploration: 0.2
    spread_weight: 0.2
  cda: {}
  era: {combine: max, group_words: combined, lm_weight: 1.0, contexts: 8}
  inlp: {rounds: 80, examples: 5000, strength: 1.0, keep_mean: false}
  a_inlp: {rounds: 80, examples: 5000, strength: 1.0, keep_mean: false, nucleus: 0.7, lower: -0.15,
    upper: 0.1, gain: 1.0, limit: 0.4}
  subspace: {weight: 0.01, variance_share: 0.5, rows: 2048}
  parity: {prompts: 6000, keep_weight: 3.0, rate_weight: 1.0, drift_weight: 3.0, focus: 0.7, topic_log_odds: 4.0,
    names: true, strength: 1.0, weight_decay: 0.1, decay_steps: 3000}
  parity_information:
    prompts: 6000
    keep_weight: 3.0
    rate_weight: 1.0
    drift_weight: 3.0
    focus: 0.7
    topic_log_odds: 4.0
    names: true
    strength: 1.0
    weight_decay: 0.1
    decay_steps: 3000
    fair_weight: 0.01
    sentences: 8
    estimator:
      weights: self_normalised
      power: 0.5
      cap: 1.0
      positions: one
      position_count: 4
      negatives: all_pairs
      weight_gradient: false
      settings: {}
    critic:
      hidden: [200]
      learning_rate: 0.001
      steps: 1
  symmetry: {prompts: 26000, continued: 0.09, varied: 0.6, conversations: 0.5, new_tokens: 10, passage_tokens: 44,
    documents: 320, document_tokens: 128, document_batch: 2, document_weight: 2.0, drift_weight: 1.0,
    cell_weight: 0.5, share_weight: 1.0, gap_weight: 0.6, keep_capitals: false, contexts: 2, optimizer: muon,
    decay_steps: 600}
  lstm:
    penalty_weight: 0.01
    embeddings: input
    variance_share: 0.5
    subspace_gradient: false
    network: {vocabulary: 33278, embedding_width: 400, hidden_width: 1150, layers: 3, tied: true,
      word_dropout: 0.1, weight_dropout: 0.5, input_dropout: 0.65, hidden_dropout: 0.3, output_dropout: 0.4}
    window: 70
    optimizer: sgd
    clip: 0.25
    weight_decay: 1.2e-06
    activation_weight: 2.0
    slowness_weight: 1.0
    average_from: null
    normalise_pairs: false
    sampled_words: null
