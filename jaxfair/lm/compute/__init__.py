"""Passes through a network at fixed shapes: packing, scoring and sampling."""
