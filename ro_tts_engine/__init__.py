"""Romanian speech synthesis: `Speaker().speak("Bună ziua!").save("salut.wav")`."""

from ro_tts_engine.speaker import Speaker, SpeechError
from ro_tts_engine.speech import Speech, SpokenWord
from ro_tts_engine.utterance import Sentence, Utterance, Word

__all__ = ["Sentence", "Speaker", "Speech", "SpeechError", "SpokenWord", "Utterance", "Word"]
