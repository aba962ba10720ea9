"""From spelling to syllables, stress and phonemes."""
