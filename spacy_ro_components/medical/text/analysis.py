"""A note as runs of affirmed words: "Dureri de cap, fara febra" -> [("durere", "de", "cap")]."""

import re
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import simplemma

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.medical.text.cleaning import clean_note
from spacy_ro_components.medical.text.lemmas import lemmatize, modernize
from spacy_ro_components.medical.text.negation import CUES, find_negated
from spacy_ro_components.medical.text.privacy import hide_identifiers
from spacy_ro_components.medical.text.stop_words import LINKS, STOP_WORDS

LONGEST_TERM = 3

_TOKEN = re.compile(
    r"\d+(?:[.,]\d+)+|\b[ns]-|w/o\b|\([-+]\)|(?:non-)?[^\W_]+|[.,;:!?|()\[/+]|(?<= )[-–—](?= )"
)
# Two digits at most, as in "hba1c" or "b12", so that no identifier passes for a word.
_WORD = re.compile(r"(?:non-)?[^\W\d_]{1,30}(?:\d{1,2}[^\W\d_]{0,3})?")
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
        words[own].update(filter(_is_word, map(fold, set(forms))))
        notes.append((own, forms))
    keys = {name: _keys(found, name) for name, found in words.items()}
    return [Analysis(own, list(_runs(forms, keys[own]))) for own, forms in notes]


def guess_language(texts: Sequence[str]) -> str:
    """The language of most of the words, which need not be in sentences."""
    sample = sorted(texts)[:: max(1, len(texts) // 100)]
    words = [word for text in sample for word in _tokenize(text[:_LANGUAGE_SAMPLE])]
    known = [simplemma.is_known(word, "en") for word in words if len(word) > 3 and word.isalpha()]
    return "en" if sum(known) > _ENGLISH_SHARE * len(known) else "ro"


def spans(keys: Sequence[str], *, shortest: int = 1) -> Iterator[tuple[int, int]]:
    """Where the terms of a run may start and end."""
    for start, key in enumerate(keys):
        if key not in LINKS:
            for end in range(start + shortest, min(start + LONGEST_TERM, len(keys)) + 1):
                if keys[end - 1] not in LINKS:
                    yield start, end


def terms_of(note: Analysis) -> list[str]:
    """Every word, and every few words that could make a term."""
    terms = [key for keys, _ in note.runs for key in keys if key not in LINKS]
    for keys, _ in note.runs:
        if len(keys) > 1:
            terms += [" ".join(keys[start:end]) for start, end in spans(keys, shortest=2)]
    return terms


def without(note: Analysis, words: Container[str]) -> Analysis:
    """The note with its runs cut at these words, which are in lower case and bare."""
    runs = []
    for run in note.runs:
        cuts = [at for at, form in enumerate(run.forms) if fold(form) in words]
        for last, cut in pairwise([-1, *cuts, len(run.forms)]):
            runs.append(Run(run.keys[last + 1 : cut], run.forms[last + 1 : cut]) if cuts else run)
    return Analysis(note.language, runs)


def key_of(lemma: str, language: str) -> str:
    """With no final a, since a bare "insuficienta" may be taken for an adjective."""
    key = fold(lemma)
    return key.removesuffix("a") if language == "ro" and len(key) > 4 else key


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    return sys.intern(strip_diacritics(word))


def _tokenize(text: str) -> list[str]:
    text = _DENIED_LIST.sub(_on_one_line, clean_note(text))
    text = modernize(hide_identifiers(text).lower()).replace("\n", ".")
    text = _POSSESSIVE.sub("", _CONTRACTION.sub(" not", text.replace("can't", "cannot")))
    return [":" if token in "-–—" else sys.intern(token) for token in _TOKEN.findall(text)]


def _on_one_line(denied: re.Match[str]) -> str:
    return f"{denied[1]} {_BULLET.sub(', ', denied[2])[2:]}"


def _evident_language(tokens: list[str]) -> str | None:
    romanian, english = (sum(map(_MARKERS[name].__contains__, tokens)) for name in ("ro", "en"))
    if romanian > 2 * english + 1:
        return "ro"
    return "en" if english > 2 * romanian + 1 else None


def _is_word(token: str) -> bool:
    return len(token) > 1 and token not in CUES and _WORD.fullmatch(token) is not None


def _keys(words: set[str], language: str) -> dict[str, str]:
    stop_words = STOP_WORDS[language]
    lemmas = lemmatize(words - stop_words, language)
    keys = {
        w: key_of(lemma, language) for w, lemma in lemmas.items() if fold(lemma) not in stop_words
    }
    return keys | {link: link for link in LINKS}


def _runs(forms: list[str], keys: dict[str, str]) -> Iterator[Run]:
    found = [keys.get(fold(form)) for form in forms]
    start = 0
    for end, key in enumerate([*found, None]):
        if key is None:
            run = tuple(filter(None, found[start:end]))
            if not LINKS.issuperset(run):
                yield Run(run, tuple(forms[start:end]))
            start = end + 1
