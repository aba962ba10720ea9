"""Where speech breaks: spoken words, the bonds between them, and the spacing of pauses."""
