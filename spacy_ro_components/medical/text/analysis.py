"""A note as runs of affirmed words: "Dureri de cap, fara febra" -> [("durere", "de", "cap")]."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import simplemma

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.medical.text.cleaning import clean_note
from spacy_ro_components.medical.text.lemmas import lemmatize
from spacy_ro_components.medical.text.negation import CUES, find_negated
from spacy_ro_components.medical.text.privacy import hide_identifiers
from spacy_ro_components.medical.text.stop_words import LINKS, STOP_WORDS

LONGEST_TERM = 3

_TOKEN = re.compile(
    r"[a-zăâîșț]++(?![\w/-])"  # Most tokens, and the quickest to find.
    r"|\d+(?:[.,]\d+)+|\b[ns]-|w/o\b|\([-+]\)|(?:non-)?[^\W_]+|[.,;:!?|()\[/+]"
)
# Two digits at most, as in "hba1c" or "b12", so that no identifier passes for a word.
_WORD = re.compile(r"(?:non-)?[^\W\d_]{1,30}(?:\d{1,2}[^\W\d_]{0,3})?")
_DASH = re.compile(r"[-–—](?<= .)(?= )")
_CONTRACTION = re.compile(r"n['’]t\b")
_POSSESSIVE = re.compile(r"['’](?:s|ll|ve|re)\b")
_DENIED_LIST = re.compile(r"(?i)\b(neag[aă]|denies) ?:((?:\n[-•*][^\n]+)+)")
_BULLET = re.compile(r"\n[-•*]")
_MARKERS = {
    "ro": {"si", "cu", "de", "la", "fara", "nu", "pe", "din", "pentru", "este", "sau", "neaga",
           "prezinta", "acuza"},
    "en": {"and", "with", "of", "the", "without", "no", "not", "for", "is", "was", "or", "denies",
           "has", "to"},
}  # fmt: skip
_LANGUAGE_SAMPLE = 2000
_ENGLISH_SHARE = 0.6


class Run(NamedTuple):
    """Words with nothing between them: their lemmas without diacritics, and as they were typed."""

    keys: tuple[str, ...]
    forms: tuple[str, ...]


class Analysis(NamedTuple):
    language: str
    runs: list[Run]


def analyse(texts: Iterable[str], language: str) -> list[Analysis]:
    """`language` is that of the texts too short to show their own."""
    notes = []
    words: dict[str, set[str]] = {name: set() for name in STOP_WORDS}
    for text in texts:
        forms = _tokenize(text)
        tokens = list(map(fold, forms))
        own = _evident_language(tokens) or language
        for place in find_negated(tokens):
            forms[place] = ""
        words[own].update(forms)
        notes.append((own, forms))
    keys = {name: _keys(found, name) for name, found in words.items()}
    return [
        Analysis(own, _runs(forms, list(map(keys[own].__getitem__, forms)))) for own, forms in notes
    ]


def guess_language(texts: Sequence[str]) -> str:
    """The language of most of the words, which need not be in sentences."""
    sample = sorted(texts)[:: max(1, len(texts) // 100)]
    tokens = (token for text in sample for token in _tokenize(text[:_LANGUAGE_SAMPLE]))
    words = Counter(token for token in tokens if len(token) > 3 and token.isalpha())
    english = sum(count for word, count in words.items() if simplemma.is_known(word, "en"))
    return "en" if english > _ENGLISH_SHARE * words.total() else "ro"


def spans(keys: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where the terms of a run may start and end."""
    for start, key in enumerate(keys):
        if key not in LINKS:
            for end in range(start + 1, min(start + LONGEST_TERM, len(keys)) + 1):
                if keys[end - 1] not in LINKS:
                    yield start, end


def terms_of(note: Analysis) -> list[str]:
    """Every word, and every few words that could make a term."""
    return list(chain.from_iterable([_terms(run.keys) for run in note.runs]))


@lru_cache(maxsize=1 << 16)
def _terms(keys: tuple[str, ...]) -> list[str]:
    return [" ".join(keys[start:end]) for start, end in spans(keys)]


def without(note: Analysis, words: Set[str]) -> Analysis:
    """The note with these words, which are in lower case and bare, taken out of its runs."""
    runs = []
    for run in note.runs:
        if words.isdisjoint(map(fold, run.forms)):
            runs.append(run)
        else:
            pairs = zip(run.keys, run.forms, strict=True)
            runs += _runs(run.forms, ["" if fold(form) in words else key for key, form in pairs])
    return Analysis(note.language, runs)


def key_of(lemma: str, language: str) -> str:
    """With no final a, since a bare "insuficienta" may be taken for an adjective."""
    key = fold(lemma)
    return key.removesuffix("a") if language == "ro" and len(key) > 4 else key


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    return sys.intern(strip_diacritics(word))


def _tokenize(text: str) -> list[str]:
    if ":\n" in (text := clean_note(text)):
        text = _DENIED_LIST.sub(_on_one_line, text)
    text = hide_identifiers(text).lower().replace("\n", ".").replace(" sint ", " sunt ")
    text = _POSSESSIVE.sub("", _CONTRACTION.sub(" not", text.replace("can't", "cannot")))
    return list(map(sys.intern, _TOKEN.findall(_DASH.sub(":", text))))


def _on_one_line(denied: re.Match[str]) -> str:
    return f"{denied[1]} {_BULLET.sub(', ', denied[2])[2:]}"


def _evident_language(tokens: list[str]) -> str | None:
    romanian, english = (sum(map(_MARKERS[name].__contains__, tokens)) for name in ("ro", "en"))
    if romanian > 2 * english + 1:
        return "ro"
    return "en" if english > 2 * romanian + 1 else None


def _is_word(token: str) -> bool:
    return len(token) > 1 and token not in CUES and _WORD.fullmatch(token) is not None


def _keys(forms: set[str], language: str) -> dict[str, str]:
    """The key of each form, which is empty unless the form may be in a term."""
    stop_words = STOP_WORDS[language]
    lemmas = lemmatize(set(filter(_is_word, map(fold, forms))) - stop_words, language)
    keys = {
        w: key_of(lemma, language) for w, lemma in lemmas.items() if fold(lemma) not in stop_words
    }
    keys |= {link: link for link in LINKS}
    return {form: keys.get(fold(form), "") for form in forms}


def _runs(forms: Sequence[str], keys: list[str]) -> list[Run]:
    runs, start = [], 0
    for end, key in enumerate([*keys, ""]):
        if not key:
            if start < end and not LINKS.issuperset(run := tuple(keys[start:end])):
                runs.append(Run(run, tuple(forms[start:end])))
            start = end + 1
    return runs
