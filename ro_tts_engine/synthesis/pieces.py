"""Cutting a long sentence into pieces that can be said in one breath."""

from collections.abc import Iterator
from dataclasses import replace

from ro_tts_engine.utterance import Sentence, Word

_PHONEMES_PER_BREATH = 160
# The listener waits for the first breath of a text, so it is short.
_PHONEMES_PER_OPENING = 80
_PHONEMES_PER_WORD = 40
_BREATH_SECONDS = 0.15
# So much silence also ends a piece, which keeps each piece small.
_LONG_PAUSE_SECONDS = 1


def breaths(sentence: Sentence, *, opens_text: bool = False) -> Iterator[Sentence]:
    """Cut at the last of the strongest breaks that fit, or before a weak word such as "și"."""
    words: list[Word] = []
    limit = _PHONEMES_PER_OPENING if opens_text else _PHONEMES_PER_BREATH
    for word in (part for whole in sentence.words for part in _parts(whole)):
        words.append(word)
        if len(words) > 1 and (words[-2].pause or 0) > _LONG_PAUSE_SECONDS:
            cut = len(words) - 1
        elif sum(len(member.phonemes) for member in words) > limit:
            cut = _best_cut(words)
        else:
            continue
        last = replace(words[cut - 1], pause=words[cut - 1].pause or _BREATH_SECONDS)
        yield replace(sentence, words=(*words[: cut - 1], last), ending=",")
        sentence, words = replace(sentence, pause_before=0), words[cut:]
        limit = _PHONEMES_PER_BREATH
    yield replace(sentence, words=tuple(words))


def _best_cut(words: list[Word]) -> int:
    def merit(cut: int) -> tuple[int, bool, bool, int]:
        before, after = words[cut - 1], words[cut]
        leaves_enough = cut <= len(words) * 0.8
        return before.break_level, leaves_enough, before.stressed and not after.stressed, cut

    return max(range(max(len(words) // 4, 1), len(words)), key=merit)


def _parts(word: Word) -> Iterator[Word]:
    *heads, last = range(0, len(word.phonemes), _PHONEMES_PER_WORD)
    for first in heads:
        head = word.phonemes[first : first + _PHONEMES_PER_WORD]
        yield replace(word, phonemes=head, break_level=0, pause=0, tone="")
    yield replace(word, phonemes=word.phonemes[last:]) if heads else word
