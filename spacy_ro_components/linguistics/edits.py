"""A lemma as an edit of its word: an ending to swap, and a rule for capitals."""

from enum import IntEnum
from os.path import commonprefix
from typing import NamedTuple


class Casing(IntEnum):
    LOWER = 0  # Casele -> casă
    KEPT = 1  # McDonald -> McDonald
    TITLE = 2  # ROMÂNIEI -> România


class Edit(NamedTuple):
    """`Edit("etele", "ată")` turns "fetele" into "fată". It sees the word in lower case.

    A space stands before the word, so `Edit(" e", "fi")` fits "e" and not "mare".
    """

    removed: str = ""
    added: str = ""

    def fits(self, word: str) -> bool:
        leaves_letters = bool(self.added) or len(word) > len(self.removed)
        return leaves_letters and f" {word.lower()}".endswith(self.removed)

    def apply(self, word: str, casing: Casing) -> str:
        stem = word[: max(len(word) - len(self.removed), 0)]
        if casing == Casing.KEPT:
            return stem + self.added
        lemma = stem.lower() + self.added
        return lemma if casing == Casing.LOWER else lemma[0].upper() + lemma[1:]


def edit_between(word: str, lemma: str) -> Edit:
    """The shortest edit that gives the lemma, capitals apart.

    Another stem, or an abbreviation spelt out, says nothing of words that end alike, so such
    an edit fits its own word alone.
    """
    word, lemma = word.lower(), lemma.lower()
    shared = len(commonprefix([word, lemma]))  # noqa: RUF071 (letters, not paths)
    if not shared or (word.endswith(".") and word != lemma):
        return Edit(f" {word}", lemma)
    return Edit(word[shared:], lemma[shared:])


def derivation(word: str, lemma: str) -> tuple[Edit, list[Casing]]:
    """An edit that gives exactly the lemma, and the casings with which it does."""
    shortest, whole = edit_between(word, lemma), Edit(f" {word.lower()}", lemma)
    if casings := [casing for casing in Casing if shortest.apply(word, casing) == lemma]:
        return shortest, casings
    return whole, [Casing.KEPT]
