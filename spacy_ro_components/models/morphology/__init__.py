"""The models behind ro_tagger and ro_lemmatizer."""
