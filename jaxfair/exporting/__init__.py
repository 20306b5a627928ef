"""A run as a Hugging Face model folder. Nothing here needs torch."""
