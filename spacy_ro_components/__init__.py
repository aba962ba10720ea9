"""spaCy components for Romanian text and speech."""
