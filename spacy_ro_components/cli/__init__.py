"""The ro-nlp command."""
