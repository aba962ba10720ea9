"""Choosing what the teacher reads: varied sentences, questions, single words, letters, numbers."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from spacy_ro_components.training.reading import CorpusError, read_lines

# Lower-case Romanian after the first letter: no names, acronyms or digits, whose reading is unsure.
_PLAIN = re.compile(r"[A-ZĂÂÎȘȚ][a-jl-pr-vxzăâîșț ,-]{2,180}[a-zăâîșț][.?!]")
_ABBREVIATED = re.compile(r"\b[b-df-hj-np-tv-zșț]{2,}\b(?!-)| [b-df-hj-np-tv-zșț](?!-)\b| -|- ")
_SENTENCE_GAP = re.compile(r"(?<=[.?!]) +")
_LINES_PER_FILE = 20_000
_CANDIDATES = 6

_LETTER_NAMES = "a ă î be ce de e fe ge haș i je ca le me ne o pe re se șe te țe u ve ics zet"
_NUMBERS = (
    "zero unu doi două trei patru cinci șase șapte opt nouă zece unsprezece doisprezece "
    "paisprezece cincisprezece șaisprezece optsprezece douăzeci treizeci cincizeci șaizeci "
    "optzeci sute mii milioane virgulă"
)
_SHARES = {".": 28, "short": 36, "?": 11, "!": 4, ",": 5, "word": 11, "letters": 3, "numbers": 2}


def choose_prompts(files: Iterable[Path], count: int, *, seed: int = 0) -> list[str]:
    """Draw evenly from the files, and prefer sentences with letter triples not yet seen."""
    chance = random.Random(seed)
    sources = [sentences for path in sorted(files) if (sentences := _plain_sentences(path))]
    if not sources:
        raise CorpusError("found no plain Romanian sentences for the teacher to read")
    pool = [s for source in sources for s in chance.sample(source, min(len(source), 2500))]
    kinds = {mark: [s for s in pool if s[-1] == mark] for mark in ".?!"}
    kinds["short"] = [s for s in pool if len(s) <= 60]
    kinds[","] = [s[: s.rindex(",") + 1] for s in pool if "," in s]
    kinds["word"] = [f"{chance.choice(s[:-1].replace(',', '').split())}." for s in pool]
    for kind, names in (("letters", _LETTER_NAMES), ("numbers", _NUMBERS)):
        kinds[kind] = [
            chance.choice([" ", ", "]).join(chance.sample(names.split(), chance.randint(1, 4)))
            + "."
            for _ in range(1000)
        ]
    seen: Counter[str] = Counter()
    prompts = []
    available = [kind for kind in _SHARES if kinds[kind]]
    for kind in chance.choices(available, [_SHARES[kind] for kind in available], k=count):
        prompt = max(chance.choices(kinds[kind], k=_CANDIDATES), key=lambda s: _novelty(s, seen))
        seen.update(_triples(prompt))
        prompts.append(prompt)
    return list(dict.fromkeys(prompts))


def _plain_sentences(path: Path) -> list[str]:
    lines = map(str.strip, read_lines(path)[:_LINES_PER_FILE])
    sentences = (sentence for line in lines for sentence in _SENTENCE_GAP.split(line))
    return [s for s in sentences if _PLAIN.fullmatch(s) and not _ABBREVIATED.search(s)]


def _triples(text: str) -> list[str]:
    return [text[i : i + 3].lower() for i in range(len(text) - 2)]


def _novelty(text: str, seen: Counter[str]) -> float:
    return sum((1 + seen[triple]) ** -0.5 for triple in _triples(text)) / len(text)
