"""Romanian speech synthesis: `Speaker().speak("Bună ziua!").save("salut.wav")`."""

from ro_tts_engine.speaker import Speaker
from ro_tts_engine.speech import Speech, SpeechError, SpokenWord
from ro_tts_engine.unspoken import Unspoken, UnspokenWarning
from ro_tts_engine.utterance import Prosody, Sentence, Utterance, Word

__all__ = [
    "Prosody",
    "Sentence",
    "Speaker",
    "Speech",
    "SpeechError",
    "SpokenWord",
    "Unspoken",
    "UnspokenWarning",
    "Utterance",
    "Word",
]
