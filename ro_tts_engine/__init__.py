"""Romanian speech synthesis: `Speaker().speak("Bună ziua!").save("salut.wav")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ro_tts_engine.speaker import Speaker
    from ro_tts_engine.speech import Speech, SpeechError, SpokenWord
    from ro_tts_engine.unspoken import Unspoken, UnspokenWarning
    from ro_tts_engine.utterance import Prosody, Sentence, Utterance, Word

_MODULES = "utterance", "speech", "unspoken", "speaker"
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


def __getattr__(name: str) -> Any:
    """Import on first use, so that ro-tts is in charge of Ctrl-C before numpy loads."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = map(import_module, (f"{__name__}.{each}" for each in _MODULES))
    return next(vars(module)[name] for module in modules if name in vars(module))
