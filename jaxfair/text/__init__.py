"""Sources, readers, sentences, lexicons and swaps. Nothing here imports JAX."""
