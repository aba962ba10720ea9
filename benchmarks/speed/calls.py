"""Each feature as a Python program calls it: a loader, which returns what to call on a file.

    python -m benchmarks.speed.calls LOADER FILE...

prints the seconds that each file takes, in a process that has no warm cache.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.speed import peers

Call = Callable[[Path], object]

_SPEECH_COMPONENTS = ["ro_domain", "ro_normalizer", "ro_pronouncer", "ro_breaks"]


def _piped(nlp) -> Call:
    return lambda path: sum(map(len, nlp.pipe(peers.paragraphs(path))))


def _component(name: str) -> Call:
    import spacy

    nlp = spacy.blank("ro")
    nlp.add_pipe(name)
    return _piped(nlp)


def _pipeline(*excluded: str) -> Call:
    import spacy

    return _piped(spacy.load("ro_pipeline", exclude=excluded))


def _speaker() -> Call:
    from ro_tts_engine import Speaker

    speaker = Speaker()
    return lambda path: speaker.speak(peers.text(path)).save(path.with_name("out.wav"))


def _topics() -> Call:
    from spacy_ro_components.medical.topics.fitting import fit_topics
    from spacy_ro_components.medical.topics.notes import read_notes

    return lambda path: fit_topics(read_notes(path).texts, topics=peers.TOPICS)


def _topics_of_sentences() -> Call:
    import spacy

    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_medical_topics")
    return lambda path: sum(map(len, nlp.pipe(peers.notes(path))))


def _questionnaire() -> Call:
    from spacy_ro_components.medical.questionnaire.comparison import compare
    from spacy_ro_components.medical.tables import read_table

    return lambda path: compare(read_table(path), "Class")


def _text_translator() -> Call:
    from ro_tts_engine.translation import Translator

    translator = Translator(model=peers.TRANSLATOR, source="ro", threads=peers.THREADS)
    return lambda path: translator.translate(peers.text(path))


def _speech_translator() -> Call:
    from ro_tts_engine.translation import Translator

    translator = Translator(model=peers.TRANSLATOR, source="ro", threads=peers.THREADS)
    return lambda path: translator.speak(translator.translate(path)).save(path.with_name("out.wav"))


LOADERS: dict[str, Callable[[], Call]] = {
    "diacritics": lambda: _component("ro_diacritics"),
    "spell": lambda: _component("ro_spellcheck"),
    "truecase": lambda: _component("ro_truecaser"),
    "domains": lambda: _component("ro_domain"),
    "analysis": lambda: _pipeline(*_SPEECH_COMPONENTS),
    "pipeline": _pipeline,
    "normalize": lambda: _pipeline("ro_parser", "ro_domain", "ro_pronouncer", "ro_breaks"),
    "phonemize": lambda: _pipeline("ro_parser", "ro_domain", "ro_breaks"),
    "speak": _speaker,
    "topics": _topics,
    "topics-predict": _topics_of_sentences,
    "questionnaire": _questionnaire,
    "translate-text": _text_translator,
    "translate-speech": _speech_translator,
    "md": lambda: _piped(peers.core_news_md()),
    "hunspell": peers.hunspell,
    "piper": peers.piper,
    "gensim": peers.gensim,
    "transformers-text": peers.text_translator,
    "transformers-speech": peers.speech_translator,
}


def time_each(call: Call, paths: list[Path]) -> list[float]:
    seconds = []
    for path in paths:
        start = time.perf_counter()
        call(path)
        seconds.append(time.perf_counter() - start)
    return seconds


if __name__ == "__main__":
    print(json.dumps(time_each(LOADERS[sys.argv[1]](), list(map(Path, sys.argv[2:])))))
