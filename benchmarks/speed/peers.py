"""Other people's tools, called as their own docs show. Piper is under the GPL, and is only run."""

import ctypes
import ctypes.util
import json
import re
import wave
from collections.abc import Callable
from pathlib import Path

HUNSPELL_DICTIONARY = "/usr/share/hunspell/ro_RO"
TRANSLATOR = "google/flan-t5-base"
THREADS = 2
TOPICS = 10

_PIPER_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


def text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def paragraphs(path: Path) -> list[str]:
    return text(path).strip().split("\n\n")


def notes(path: Path) -> list[str]:
    return [json.loads(line)["text"] for line in text(path).splitlines()]


def core_news_md():
    import spacy

    return spacy.load("ro_core_news_md", exclude=["ner"])


class Hunspell:
    def __init__(self) -> None:
        self._library = ctypes.CDLL(ctypes.util.find_library("hunspell-1.7"))
        self._library.Hunspell_create.restype = ctypes.c_void_p
        files = (f"{HUNSPELL_DICTIONARY}.{suffix}".encode() for suffix in ("aff", "dic"))
        self._handle = ctypes.c_void_p(self._library.Hunspell_create(*files))

    def accepts(self, word: str) -> bool:
        return bool(self._library.Hunspell_spell(self._handle, word.encode()))

    def first_suggestion(self, word: str) -> str | None:
        words = ctypes.POINTER(ctypes.c_char_p)()
        count = self._library.Hunspell_suggest(self._handle, ctypes.byref(words), word.encode())
        return words[0].decode() if count else None


def hunspell() -> Callable[[Path], object]:
    checker = Hunspell()
    return lambda path: [
        checker.first_suggestion(word)
        for word in re.findall(r"\w+(?:-\w+)*", text(path))
        if not checker.accepts(word)
    ]


def piper_voice() -> str:
    from huggingface_hub import hf_hub_download

    hf_hub_download("rhasspy/piper-voices", f"{_PIPER_VOICE}.json")
    return hf_hub_download("rhasspy/piper-voices", _PIPER_VOICE)


def piper() -> Callable[[Path], object]:
    from piper import PiperVoice

    voice = PiperVoice.load(piper_voice())

    def speak(path: Path) -> None:
        with wave.open(str(path.with_name("out.wav")), "wb") as output:
            voice.synthesize_wav(text(path), output)

    return speak


def gensim() -> Callable[[Path], object]:
    from gensim import corpora, models, utils
    from gensim.parsing.preprocessing import STOPWORDS

    def fit(path: Path) -> object:
        tokens = [
            [w for w in utils.simple_preprocess(n) if w not in STOPWORDS] for n in notes(path)
        ]
        words = corpora.Dictionary(tokens)
        return models.LdaModel(list(map(words.doc2bow, tokens)), TOPICS, words)

    return fit


def _translating() -> Callable[[str], str]:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(THREADS)
    tokenizer = AutoTokenizer.from_pretrained(TRANSLATOR)
    model = AutoModelForSeq2SeqLM.from_pretrained(TRANSLATOR)

    def translate(sentence: str) -> str:
        inputs = tokenizer(f"translate Romanian to English: {sentence}", return_tensors="pt")
        ids = model.generate(**inputs, max_new_tokens=200)
        return tokenizer.decode(ids[0], skip_special_tokens=True)

    return lambda romanian: " ".join(map(translate, re.split(r"(?<=[.?!])\s+", romanian.strip())))


def text_translator() -> Callable[[Path], object]:
    translate = _translating()
    return lambda path: translate(text(path))


def speech_translator() -> Callable[[Path], object]:
    """transformers has no Piper, so its English is spoken by our `Speaker` too."""
    import soundfile
    from transformers import pipeline

    from ro_tts_engine import Speaker

    translate, speaker = _translating(), Speaker(language="en")
    whisper = pipeline("automatic-speech-recognition", "openai/whisper-small", device="cpu")

    def interpret(path: Path) -> None:
        heard = whisper(
            soundfile.read(path, dtype="float32")[0],
            return_timestamps=True,
            generate_kwargs={"language": "ro", "num_beams": 1},
        )
        speaker.speak(translate(heard["text"])).save(path.with_name("out.wav"))

    return interpret
