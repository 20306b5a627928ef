"""Exact probes of the next word."""
