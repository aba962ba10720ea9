"""The trained Romanian pipeline."""
