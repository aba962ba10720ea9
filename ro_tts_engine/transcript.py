"""What would be said, in writing: one line out for each line in."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc, Span

from ro_tts_engine.frontend import PROSODIC, sentences_of
from ro_tts_engine.passages import passages
from spacy_ro_components.linguistics.normalizing.clean_text import CleanText
from spacy_ro_components.linguistics.pronouncing.foreign_letters import ACUTE
from spacy_ro_components.pipeline.normalizer import spoken_text
from spacy_ro_components.pipeline.threaded import pipe

# Takes a Doc and the offsets in it at which a line was wrapped, and writes each of its lines.
Notation = Callable[[Doc, list[int]], list[str]]

# So much text is held at once, and the rest of its last paragraph or line.
_BLOCK = re.compile(r"(?s).{1,1000000}(?:.{0,100000}?\n\r?\n|[^\r\n]*(?:\r\n?|\n)?)")
_LINE_END = re.compile(r"(?:\r\n?+|\n)(?!\Z)")
_LINE = re.compile(r"\S.*")
_PASSAGES_AT_ONCE = 32


def spoken_lines(nlp: Language, text: str, *, threads: int = 1) -> Iterator[str]:
    """The text in words."""
    return written_lines(
        nlp, text, _by_spans(spoken_text), disable=["ro_pronouncer"], threads=threads
    )


def written_lines(
    nlp: Language, text: str, notation: Notation, *, disable: Sequence[str] = (), threads: int = 1
) -> Iterator[str]:
    """Lines are read apart, except for those of a wrapped paragraph."""
    for block in (found[0] for found in _BLOCK.finditer(text)):
        clean = CleanText(block)
        starts = [clean.place(end.end()) for end in _LINE_END.finditer(block)]
        parts = (
            (passage, line.start() + offset)
            for line in _LINE.finditer(clean.text)
            for offset, passage in passages(line[0])
        )
        docs = pipe(
            nlp,
            parts,
            as_tuples=True,
            batch_size=_PASSAGES_AT_ONCE,
            threads=threads,
            disable=[*PROSODIC, *disable],
        )
        number, pieces = 0, list[str]()
        for doc, offset in docs:
            first = bisect_right(starts, offset)
            last = bisect_left(starts, offset + doc[-1].idx + len(doc[-1]), first)
            wraps = [start - offset for start in starts[first:last]]
            for its_number, piece in enumerate(notation(doc, wraps), first):
                while number < its_number:
                    yield " ".join(filter(None, pieces))
                    number, pieces = number + 1, []
                pieces.append(piece)
        yield " ".join(filter(None, pieces))
        yield from [""] * (len(starts) - number)


def _in_ipa(doc: Doc, wraps: list[int]) -> list[str]:
    lines: list[list[str]] = [[] for _ in range(len(wraps) + 1)]
    for sentence in sentences_of(doc):
        for word in sentence.words:
            mark = sentence.ending if word is sentence.words[-1] else "," * word.ends_phrase
            lines[bisect_right(wraps, word.start)].append("".join(word.phonemes) + mark)
    return list(map(" ".join, lines))


def _by_spans(write: Callable[[Span], str]) -> Notation:
    def notation(doc: Doc, wraps: list[int]) -> list[str]:
        cuts = doc.to_array("IDX").searchsorted(wraps).tolist()
        return [write(doc[start:end]) for start, end in pairwise([0, *cuts, len(doc)])]

    return notation


def _stress(span: Span) -> str:
    return " ".join("".join(token._.stressed + token.whitespace_ for token in span).split())


def _syllables(span: Span) -> str:
    rest = _unstressed(_stress(span))
    pieces: list[str] = []
    for syllable in (syllable for token in span for syllable in token._.syllables):
        gap, found, after = rest.partition(_unstressed(syllable))
        if found:
            pieces += [gap or "·" * bool(pieces), found]
            rest = after
    return "".join(pieces) + rest


def _unstressed(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).replace(ACUTE, ""))


NOTATIONS = {"ipa": _in_ipa, "stress": _by_spans(_stress), "syllables": _by_spans(_syllables)}
