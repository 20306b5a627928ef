"""Metrics of what a subject writes."""
