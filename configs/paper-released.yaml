# The algorithm of the code that Wang, Cheng & Henao released, as it stands, on our corpus and lexicon.
# It is not their paper's: each setting of the method says what the text has.
base: paper-long
layer:
  width: 300
  norm: true
  activation: gelu
  bias: true
  initial_scale: 1
method:
  name: released
train:
  steps: 10001
  checkpoint_every: 400
