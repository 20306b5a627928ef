"""Measure and reduce demographic bias in generated text."""
