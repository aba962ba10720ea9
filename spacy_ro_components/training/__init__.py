"""Corpus readers, augmenters and scorers. Nothing at run time imports this."""
