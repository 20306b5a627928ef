"""Intervals, and the fairness score F."""
