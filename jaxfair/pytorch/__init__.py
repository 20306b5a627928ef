"""The paper's method in PyTorch, and its cross-check against the JAX code.

`paper`, `released` and `convert` are public. They, `adapter` and `replay` need torch; nothing
else does.
"""
