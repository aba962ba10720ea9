"""From the chances of a break after each word to the breaks that are made."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy_ro_components.linguistics.phrasing.bonds import forbids_break, forbids_pause
from spacy_ro_components.linguistics.phrasing.words import Mark, Sentence, Word

NO_BREAK, WORD, PHRASE, PAUSE = range(4)

_COMMA_PAUSE_CHANCE = 0.4
# Syllables between pauses: the most, and the fewest that a pause with no mark may leave.
_LONGEST = 36
_SHORTEST = 5
_SHORTEST_FOR_BREATH = 8


class Thresholds(NamedTuple):
    """The chances from which a place with no punctuation gets each level."""

    phrase: float
    pause: float


def word_level(word: Word) -> int:
    """A word with no stress of its own leans on the next."""
    return NO_BREAK if word.is_weak else WORD


def choose_levels(
    sentence: Sentence, phrase: Sequence[float], pause: Sequence[float], thresholds: Thresholds
) -> list[int]:
    """`phrase` is each word's chance of level 2 or more, and `pause` its chance of level 3."""
    words, levels = sentence.words, []
    for index, (word, mark) in enumerate(zip(words, sentence.marks, strict=True)):
        if mark is Mark.STOP or (mark and pause[index] >= _COMMA_PAUSE_CHANCE):
            levels.append(PAUSE)
        elif mark or (phrase[index] >= thresholds.phrase and not forbids_break(words, index)):
            levels.append(PHRASE)
        else:
            levels.append(word_level(word))

    ends = list(accumulate(word.syllables for word in words))
    pauses = [0, *(end for end, level in zip(ends, levels, strict=True) if level == PAUSE)]
    for index in sorted(range(len(words)), key=pause.__getitem__, reverse=True):
        is_likely = pause[index] >= thresholds.pause
        if not is_likely and ends[-1] <= _LONGEST:
            break
        place = bisect(pauses, ends[index], hi=len(pauses) - 1)
        before, after = ends[index] - pauses[place - 1], pauses[place] - ends[index]
        if (
            (is_likely or before + after > _LONGEST)
            and min(before, after) >= (_SHORTEST if is_likely else _SHORTEST_FOR_BREATH)
            and (sentence.marks[index] or not forbids_pause(words, index))
        ):
            levels[index] = PAUSE
            pauses.insert(place, ends[index])
    return levels
