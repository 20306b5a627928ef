"""Hosts, devices, and where each array lies."""
