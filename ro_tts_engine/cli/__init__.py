"""The ro-tts command."""
