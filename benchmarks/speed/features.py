"""What is timed: each feature, its inputs, and how we and the peer are called."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed import inputs
from benchmarks.speed.peers import HUNSPELL_DICTIONARY, THREADS, TOPICS, TRANSLATOR

Writer = Callable[[inputs.Corpora, range, Path], None]


@dataclass(frozen=True)
class Tool:
    """`python` is a loader of calls.py, and `server` a route of servers.py.

    In `command`, {input} is the file, and {output} a name without a suffix in an empty folder.
    """

    write: Writer
    python: str | None = None
    command: str | None = None
    server: str | None = None
    name: str = "ours"


@dataclass(frozen=True)
class Feature:
    name: str
    ours: Tool
    peer: Tool | None = None
    unit: str = "sentences"
    small: int = 1
    large: int = 1900
    suffix: str = ".txt"
    is_slow: bool = False  # Then it is not repeated, and grows from a tenth of `large`.


def _as_program(loader: str) -> str:
    """For a peer that has no command: a script that loads it and makes the one call."""
    return f"python -m benchmarks.speed.calls {loader} {{input}}"


def _md(write: Writer) -> Tool:
    return Tool(write, "md", _as_program("md"), name="`ro_core_news_md`")


def _transformers(write: Writer, loader: str) -> Tool:
    return Tool(write, loader, _as_program(loader), name="transformers")


_ANNOTATE = "ro-nlp annotate -f {input}"
_SPEAK = "ro-tts speak -q -f {input} -o {output}"
_TRANSLATE = f"ro-tts translate -q -f {{input}} --from ro --model {TRANSLATOR} --threads {THREADS}"
_FIT_TOPICS = "ro-nlp topics fit {input} -o {output}"

FEATURES = [
    Feature(
        "diacritics", Tool(inputs.bare, "diacritics", "ro-nlp diacritics -f {input}", "diacritics")
    ),
    Feature("analysis", Tool(inputs.romanian, "analysis", _ANNOTATE), _md(inputs.romanian)),
    Feature("analysis-bare", Tool(inputs.bare, "analysis", _ANNOTATE), _md(inputs.bare)),
    Feature("all-components", Tool(inputs.romanian, "pipeline", server="annotate")),
    Feature(
        "evaluate-treebank",
        Tool(inputs.treebank, command="ro-nlp evaluate {input}"),
        large=700,
        suffix=".conllu",
        is_slow=True,
    ),
    Feature(
        "spell",
        Tool(inputs.romanian, "spell", "ro-nlp spell -f {input}"),
        Tool(
            inputs.romanian,
            "hunspell",
            f"hunspell -a -i utf-8 -d {HUNSPELL_DICTIONARY} {{input}}",
            name="Hunspell",
        ),
        large=300,
    ),
    Feature("truecase", Tool(inputs.lower_case, "truecase", "ro-nlp truecase -f {input}")),
    Feature("domains", Tool(inputs.romanian, "domains", "ro-nlp domains detect -f {input}")),
    Feature(
        "domains-train",
        Tool(inputs.domain_folders, command="ro-nlp domains train {input} -o {output}"),
        small=40,
        suffix="",
    ),
    Feature(
        "normalize", Tool(inputs.romanian, "normalize", "ro-tts normalize -f {input}", "normalize")
    ),
    Feature(
        "phonemize",
        Tool(inputs.romanian, "phonemize", "ro-tts phonemize -f {input}"),
        Tool(inputs.romanian, command="espeak-ng -v ro -q --ipa -f {input}", name="espeak-ng"),
    ),
    Feature(
        "speak",
        Tool(inputs.romanian, "speak", f"{_SPEAK}.wav", "wav"),
        Tool(
            inputs.english, "piper", "piper -m {piper} -i {input} -f {output}.wav", "piper", "Piper"
        ),
        large=60,
    ),
    Feature("speak-mp3", Tool(inputs.romanian, command=f"{_SPEAK}.mp3", server="mp3"), large=60),
    Feature("speak-wyoming", Tool(inputs.romanian, server="wyoming"), large=60),
    Feature(
        "speak-kokoro",
        Tool(inputs.romanian, command=f"{_SPEAK}.wav --voice kokoro"),
        large=5,
        is_slow=True,
    ),
    Feature(
        "book",
        Tool(inputs.book, command=f"{_SPEAK}.mp3 --chapters --subtitles srt"),
        large=200,
        suffix=".docx",
    ),
    Feature(
        "topics",
        Tool(inputs.notes, "topics", f"{_FIT_TOPICS} --topics {TOPICS}"),
        Tool(inputs.notes, "gensim", _as_program("gensim"), name="gensim's LDA"),
        "notes",
        small=100,
        large=2000,
        suffix=".jsonl",
    ),
    Feature(
        "topics-search",
        Tool(inputs.notes, command=_FIT_TOPICS),
        unit="notes",
        small=100,
        large=2000,
        suffix=".jsonl",
        is_slow=True,
    ),
    Feature(
        "topics-predict",
        Tool(inputs.sentence_table, "topics-predict", "ro-nlp topics predict -f {input}"),
        suffix=".jsonl",
    ),
    Feature(
        "questionnaire",
        Tool(inputs.answers, "questionnaire", "ro-nlp questionnaire fit {input} --target Class"),
        unit="respondents",
        small=100,
        large=5000,
        suffix=".csv",
        is_slow=True,
    ),
    Feature(
        "translate-text",
        Tool(inputs.romanian, "translate-text", _TRANSLATE),
        _transformers(inputs.romanian, "transformers-text"),
        large=20,
        is_slow=True,
    ),
    Feature(
        "translate-speech",
        Tool(inputs.recording, "translate-speech", f"{_TRANSLATE} -o {{output}}.wav"),
        _transformers(inputs.recording, "transformers-speech"),
        "clips",
        large=12,
        suffix=".wav",
        is_slow=True,
    ),
    Feature(
        "voice",
        Tool(inputs.recordings, command="ro-tts voice {input} -o {output}"),
        unit="clips",
        small=60,
        large=600,
        suffix="",
        is_slow=True,
    ),
    Feature(
        "evaluate-speech",
        Tool(inputs.recordings, command="ro-tts evaluate {input} --voice male --no-transcribe"),
        unit="clips",
        large=100,
        suffix="",
        is_slow=True,
    ),
]
