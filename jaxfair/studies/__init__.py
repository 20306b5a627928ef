"""Variance studies and sweeps."""
