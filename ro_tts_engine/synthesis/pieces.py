"""Cutting a long sentence into pieces that can be said in one breath."""

from collections.abc import Iterator
from dataclasses import replace

from ro_tts_engine.utterance import Sentence, Word

_PHONEMES_PER_BREATH = 160
_PHONEMES_PER_WORD = 40


def breaths(sentence: Sentence) -> Iterator[Sentence]:
    """Cut at the last pause that fits, or failing that before a weak word such as "și"."""
    words: list[Word] = []
    for word in (part for whole in sentence.words for part in _parts(whole)):
        words.append(word)
        if sum(len(member.phonemes) for member in words) > _PHONEMES_PER_BREATH:
            cut = _best_cut(words)
            yield Sentence(tuple(words[:cut]), ",")
            words = words[cut:]
    if words:
        yield Sentence(tuple(words), sentence.ending)


def _best_cut(words: list[Word]) -> int:
    def merit(cut: int) -> tuple[bool, bool, bool, int]:
        before, after = words[cut - 1], words[cut]
        leaves_enough = cut <= len(words) * 0.8
        return before.pause_after, leaves_enough, before.stressed and not after.stressed, cut

    return max(range(max(len(words) // 4, 1), len(words)), key=merit)


def _parts(word: Word) -> Iterator[Word]:
    for first in range(0, len(word.phonemes), _PHONEMES_PER_WORD):
        last = first + _PHONEMES_PER_WORD
        pause_after = word.pause_after and last >= len(word.phonemes)
        yield replace(word, phonemes=word.phonemes[first:last], pause_after=pause_after)
