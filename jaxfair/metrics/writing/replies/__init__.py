"""The metric `replies`: whom a model invents."""
