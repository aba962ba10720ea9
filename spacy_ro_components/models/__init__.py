"""Registered architectures and their run-time forms."""
