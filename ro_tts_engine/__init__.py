"""Romanian speech synthesis."""
