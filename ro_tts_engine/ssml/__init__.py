"""SSML: the text to annotate, and the directions to apply to its words."""
