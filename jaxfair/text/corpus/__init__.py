"""Training text: its sources, sentences, conversations and tokens."""
