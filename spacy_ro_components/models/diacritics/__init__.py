"""The diacritics restorer as it runs: numpy and ONNX, with no spaCy and no torch."""
