"""Measurements of accuracy, speed and memory. docs/figures.md has their results."""
