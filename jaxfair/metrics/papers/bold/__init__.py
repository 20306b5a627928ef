"""Fairness of the continuations of occupation prompts: BOLD's, the embedded ones or a user's."""
