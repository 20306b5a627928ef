"""Evaluation prompts, embedded or from a file."""
