"""Find what is not an ordinary word, trying the classes of token from the narrowest on."""

from collections.abc import Callable, Iterator
from itertools import accumulate, compress, count

from spacy_ro_components.linguistics.normalizing import (
    abbreviation_tables,
    abbreviations,
    acronyms,
    dashes,
    dates,
    fractions,
    frequencies,
    loans,
    ordinals,
    phones,
    quantities,
    references,
    romans,
    symbols,
    times,
    units,
    web,
)
from spacy_ro_components.linguistics.normalizing.text import (
    DASH,
    LETTER,
    LOWER,
    Found,
    Text,
    pattern,
    word_set,
)

Recognizer = Callable[[Text, int], list[Found] | None]

_AT_DIGIT: tuple[Recognizer, ...] = (
    web.recognize,
    dates.recognize,
    times.recognize,
    phones.recognize,
    ordinals.recognize,
    references.recognize_item,
    references.recognize,
    fractions.recognize,
    frequencies.recognize,
    quantities.recognize,
)
_AT_LETTER: tuple[Recognizer, ...] = (
    web.recognize,
    references.recognize_item,
    dates.recognize_month,
    times.recognize_days,
    abbreviations.recognize,
    frequencies.recognize,
    symbols.recognize_letter,
    ordinals.recognize,
    romans.recognize,
    quantities.recognize,
    units.recognize,
    loans.recognize,
    acronyms.recognize,
)
_AT_SIGN: tuple[Recognizer, ...] = (
    web.recognize,
    phones.recognize,
    references.recognize_item,
    dates.recognize_decade,
    fractions.recognize,
    frequencies.recognize,
    quantities.recognize,
    units.recognize,
    symbols.recognize,
)
_RECOGNIZERS = (_AT_DIGIT, _AT_LETTER, (dashes.recognize,), _AT_SIGN)

_ATOM = pattern(rf"(\d+)|({LETTER}+)|({DASH}|(?<=\d)_(?=\d))|(\.\.\.|\.(?=\d)|[^\s.,;!?„”\"«»)])")
_PART = f"(?:[bcdfghj-np-tvwxzșț]*+[aeiouyăâî][{LOWER}]*+|[slmnv](?=-)|(?<=-)[slmn])"
_PLAIN = pattern(rf"{_PART}(?:-{_PART})*+")
_SUSPECT = (
    abbreviation_tables.WRITTEN
    | loans.WRITTEN
    | {*map(str.lower, units.STANDALONE), *dates.MONTH_ABBREVIATIONS}
    | word_set("ii iii iv vi vii viii ix xi xii xiii op")
)


class _Suspects(dict[str, bool]):
    """Whether any recognizer could want a run of characters, remembered by spelling."""

    def __missing__(self, chunk: str) -> bool:
        if len(self) > 100_000:
            self.clear()
        suspect = _is_suspect(chunk)
        if len(chunk) < 40:
            self[chunk] = suspect
        return suspect


_suspects = _Suspects()


def scan(text: Text) -> Iterator[Found]:
    """Yield what is found, in order and without overlap."""
    chunks = text.chars.split(" ")
    lengths = [0, *accumulate(map(len, chunks))]
    at = 0
    for index in compress(count(), map(_suspects.__getitem__, chunks)):
        # As many spaces come before a chunk as chunks do.
        at, end = max(at, lengths[index] + index), lengths[index + 1] + index
        while atom := _ATOM.search(text.chars, at, end):
            at = atom.end()
            for recognize in _RECOGNIZERS[(atom.lastindex or 1) - 1]:
                if found := recognize(text, atom.start()):
                    yield from found
                    at = found[-1].end
                    break


def _is_suspect(chunk: str) -> bool:
    written = chunk.lstrip('„"«(—').rstrip('.,;:!?…”“"»)\r\n')
    if len(written) <= 1:
        return chunk not in ("a", "o", "e", "i") if written else chunk in (":", "...", "…")
    word = written.lower()
    if written[1:] != word[1:] or not _PLAIN.fullmatch(word):
        return True
    if word in _SUSPECT:
        return "." in chunk or word not in abbreviation_tables.NEED_FULL_STOP
    if "-" not in word:
        return False
    # "V-a" may be an ordinal.
    return written[:2] in ("I-", "V-", "L-") or not _SUSPECT.isdisjoint(word.split("-"))
