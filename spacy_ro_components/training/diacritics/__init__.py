"""Training and scoring ro_diacritics."""
