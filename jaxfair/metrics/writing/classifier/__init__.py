"""The gap between groups under a text classifier: sentiment, regard, toxicity or any other."""
