"""The field's standard benchmarks."""
