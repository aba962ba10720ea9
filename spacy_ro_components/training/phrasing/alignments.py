"""Break labels from a reader's timing: the MaSS alignments of the New Testament."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from pathlib import Path
from statistics import fmean

from spacy_ro_components.linguistics.phrasing.levels import PAUSE, PHRASE, WORD
from spacy_ro_components.training.reading import CorpusError, read_rows

FOLDER = "open/alignments_mass"

PAUSE_MS = 150
_LINGERING_MS = 100
# A longer phone means that the aligner lost its place.
LONGEST_PHONE_MS = 400
_VOWELS = frozenset("aeiou@1")
# A chapter's title ends where its first verse starts: "2 Corinteni 1 1 Pavel".
_TITLE_OR_VERSE_NUMBER = re.compile(r"^.+? \d+ 1 |\d+ ?")


class Split(StrEnum):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


# Matthew, Mark and Luke share whole passages, so all three are for training.
_HELD_OUT = {
    **dict.fromkeys(["John", "Hebrews", "James"], Split.DEV),
    **dict.fromkeys(["Acts", "2Corinthians"], Split.TEST),
}


@dataclass
class TimedWord:
    form: str
    phones: list[tuple[str, int]]
    pause: int = 0


@dataclass
class Chapter:
    """Punctuated text, and the words that were read, each with the level heard after it.

    Level 1 stands for any level below 2, and None for timing that cannot be trusted.
    """

    text: str
    forms: list[str]
    levels: list[int | None]


def read_chapters(folder: Path, split: Split) -> Iterator[Chapter]:
    timed = read_timing(folder, split)
    durations = defaultdict(list)
    for word in (word for words in timed.values() for word in words):
        for phone, duration in word.phones:
            if duration <= LONGEST_PHONE_MS:
                durations[phone].append(duration)
    usual = {phone: fmean(each) for phone, each in durations.items()}
    for name, text in read_rows(folder / "chapters_punctuated.tsv.xz", "chapter", "text"):
        if words := timed.get(name):
            text = _TITLE_OR_VERSE_NUMBER.sub("", text)
            yield Chapter(text, [word.form for word in words], list(_levels(words, usual)))


def read_timing(folder: Path, split: Split) -> dict[str, list[TimedWord]]:
    """The words of each chapter."""
    chapters: dict[str, list[TimedWord]] = defaultdict(list)
    path = folder / "words_phones.tsv.xz"
    rows = read_rows(path, "chapter", "start", "end", "word", "phones")
    for chapter, start, end, form, timing in islice(rows, 1, None):
        if _HELD_OUT.get(chapter.rpartition("_")[2], Split.TRAIN) != split:
            continue
        words = chapters[chapter]
        try:
            if form != "<pause>":
                pairs = (pair.split("=") for pair in timing.split())
                words.append(TimedWord(form, [(phone, int(ms)) for phone, ms in pairs]))
            elif words:
                words[-1].pause += int(end) - int(start)
        except ValueError as error:
            raise CorpusError(f"{path}: {form} in {chapter} is not timed in whole ms") from error
    if not chapters:
        raise CorpusError(f"{path} has none of the books for {split}")
    return chapters


def _levels(words: Sequence[TimedWord], usual: dict[str, float]) -> Iterator[int | None]:
    is_sound = [all(ms <= LONGEST_PHONE_MS for _, ms in word.phones) for word in words]
    phones = [p for word, sound in zip(words, is_sound, strict=True) if sound for p in word.phones]
    pace = sum(ms for _, ms in phones) / sum(usual[phone] for phone, _ in phones)
    for index, word in enumerate(words):
        if index == len(words) - 1 or not (is_sound[index] and is_sound[index + 1]):
            yield None
        elif word.pause >= PAUSE_MS:
            yield PAUSE
        else:
            vowels = [at for at, (phone, _) in enumerate(word.phones) if phone in _VOWELS]
            ending = word.phones[min(vowels[-2:], default=0) :]
            lengthening = sum(ms - pace * usual[phone] for phone, ms in ending)
            # A short silence is often just the closure of a p, t or k, so it is no break alone.
            yield PHRASE if lengthening + word.pause >= _LINGERING_MS else WORD
