"""The spaCy components, one to a file."""
