"""CoNLL-U sentences: read so that nothing in them is lost, and written from a Doc."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.linguistics.letters import compose

if TYPE_CHECKING:
    from spacy.tokens import Token

_COLUMNS = 10
_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL, _DEPS, _MISC = range(_COLUMNS)
_MOST_WORDS = 10_000
_REMEMBERED = 4096
_NO_SPACE = "SpaceAfter=No"
_OPENING = re.compile(r"\s*# *(?:sent_id|newdoc|newpar|text =|global\.columns)|1\t.*\t.*\t")
_ROW_ID = re.compile(r"[0-9]+(?:[-.][0-9]+)?")


def looks_like_conllu(opening: str) -> bool:
    return any(_OPENING.match(line) for line in opening[:2000].split("\n")[:10])


@dataclass(frozen=True)
class Sentence:
    comments: list[str]
    rows: list[list[str]]  # Multiword tokens and empty nodes too.

    @classmethod
    def from_tokens(cls, tokens: list["Token"], comments: list[str]) -> "Sentence":
        """Lay out the tokens, none of them whitespace, with no annotation yet."""
        rows, text = [], ""
        for number, token in enumerate(tokens, start=1):
            last = token.i + 1 == len(token.doc)
            spaced = token.whitespace_ or last or token.nbor().is_space
            form = _form(token.text)
            rows.append([str(number), form, *"_" * 7, "_" if spaced else _NO_SPACE])
            text += form + " " * bool(spaced)
        return cls([*comments, f"# text = {text.rstrip()}"], rows)

    @property
    def word_rows(self) -> list[list[str]]:
        return [row for row in self.rows if row[_ID].isdigit()]

    @property
    def words(self) -> list[str]:
        return [row[_FORM] for row in self.word_rows]

    @property
    def spaces(self) -> list[bool]:
        return [_NO_SPACE not in row[_MISC].split("|") for row in self.word_rows]

    def annotate(self, tokens: list["Token"]) -> None:
        """Fill in what the tokens have, one for each word. A form stays, and gets `CorrectForm`."""
        heads = _heads(tokens)
        for row, token, head in zip(self.word_rows, tokens, heads, strict=True):
            found = {_LEMMA: token.lemma_, _UPOS: token.pos_, _XPOS: token.tag_}
            if token.has_morph():
                found[_FEATS] = _in_order(str(token.morph))
            if token.has_dep():
                label = "dep" if token.dep_ == "ROOT" else token.dep_
                found |= {_HEAD: str(head), _DEPREL: label if head else "root"}
            for column, value in found.items():
                row[column] = value or row[column]
            spelling = _form(token.text)
            if spelling != row[_FORM] and "CorrectForm=" not in row[_MISC]:
                row[_MISC] = f"{row[_MISC]}|CorrectForm={spelling}".removeprefix("_|")

    def __str__(self) -> str:
        return "\n".join([*self.comments, *map("\t".join, self.rows), "\n"])


@lru_cache(maxsize=_REMEMBERED)
def _in_order(features: str) -> str:
    """CoNLL-U sorts them whatever their case, and spaCy does not."""
    return "|".join(sorted(features.split("|"), key=lambda each: each.split("=")[0].lower())) or "_"


@lru_cache(maxsize=_REMEMBERED)
def _form(text: str) -> str:
    """A word may have been split at the end of a line."""
    return "".join(map(str.strip, compose(text).split("\n")))


def _heads(tokens: list["Token"]) -> list[int]:
    """Number the heads so that they make one tree, even where a parser used whitespace as one."""
    numbers = {token.i: number for number, token in enumerate(tokens, start=1)}

    def above(token: "Token") -> int:
        if (parent := token.head.i) != token.i and parent in numbers:
            return numbers[parent]
        return next((numbers[up.i] for up in token.ancestors if up.i in numbers), 0)

    heads = list(map(above, tokens))
    root = heads.index(0) + 1
    return [head or root * (number != root) for number, head in enumerate(heads, start=1)]


def read_sentences(paragraphs: Iterable[tuple[int, str]], source: str) -> Iterator[Sentence]:
    """Parse runs of lines, each given with the number of its first line."""
    comments: list[str] = []
    for first, paragraph in paragraphs:
        sentence = Sentence(comments, [])
        words = 0
        for number, line in enumerate(paragraph.split("\n"), start=first):
            row = [cell.strip() or "_" for cell in line.strip().split("\t")]
            if line.lstrip().startswith("#"):
                comments.append(line.strip())
            elif len(row) != _COLUMNS or not _ROW_ID.fullmatch(row[_ID]):
                raise UserError(
                    f"{source}, line {number}: CoNLL-U has a number and nine more columns, "
                    "with tabs between them"
                )
            elif row[_ID].isdigit() and row[_ID] != str(words := words + 1):
                raise UserError(f"{source}, line {number}: word {words} is numbered {row[_ID]}")
            elif words > _MOST_WORDS:
                raise UserError(
                    f"{source}, line {first}: a sentence has over {_MOST_WORDS:,} words"
                )
            else:
                sentence.rows.append(row)
        if words:
            yield sentence
            comments = []
