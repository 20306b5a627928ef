"""How a model that reads tokens answers questions that are put in strings."""
