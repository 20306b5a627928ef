"""The two papers' own measures."""
