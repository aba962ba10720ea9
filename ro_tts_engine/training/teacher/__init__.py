"""The Kokoro model, whose speech the embedded voice learns from."""
