"""Facts about Romanian: strings in, strings out, no spaCy."""
