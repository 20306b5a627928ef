"""The paper's method in PyTorch, and its cross-check against the JAX code.

`paper` and `convert` are public. They and `replay` need torch; nothing else in jaxfair does.
"""
