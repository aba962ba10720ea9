"""What a recognizer is given, and what it returns."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, cast

# Latin letters only: `\w` would take in "²" and "½".
LETTER = "[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f]"
UPPER = "A-ZĂÂÎȘȚ"
LOWER = "a-zăâîșț"
DASH = "[-–—−]"
WORD_END = rf"(?!{LETTER})"
# Neither a longer word nor a clitic: the "s" of "52 s", not of "52 s-au dus".
ALONE = rf"(?![-'’]?{LETTER})"
STRESS_MARK = "\u0301"

# Context is read through a window, so that the time taken stays linear in the text.
_WINDOW = 60


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(*self._arguments), name)
        return value


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compile on first use: all the patterns together would add 70 ms to every start of spaCy."""
    return cast(re.Pattern[str], _LazyPattern(source, flags))


_NEXT_WORD = pattern(rf" {{0,3}}({LETTER}{{1,40}}(?:-{LETTER}{{1,40}})?)")
_SENTENCE_GAP = pattern(rf"""["”»)]{{0,3}}(?: {{0,9}}(?:$|[\r\n])| +[-–—„"«]? ?[{UPPER}])""")
_LINE_END = pattern(r"""["”»)]{0,3} {0,9}(?:$|[\r\n])""")


class Sayable(Protocol):
    def say(self) -> str: ...


@dataclass(frozen=True)
class Words:
    """A reading that a table gives whole."""

    words: str

    def say(self) -> str:
        return self.words


class Found(NamedTuple):
    """The characters from `start` to `end` stand for `item`."""

    start: int
    end: int
    item: Sayable


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Analysis(NamedTuple):
    """An MSD tag and a lemma, each empty where it is not known."""

    tag: str = ""
    lemma: str = ""


@dataclass(frozen=True)
class Text:
    """Standard characters, and the analysis of the token at any offset."""

    chars: str
    analysis: Callable[[int], Analysis]

    def before(self, at: int, size: int = _WINDOW) -> str:
        return self.chars[max(0, at - size) : at]

    def after(self, at: int, size: int = _WINDOW) -> str:
        return self.chars[at : at + size]

    def ends_with(self, ending: re.Pattern[str], at: int) -> re.Match[str] | None:
        """Search the window before `at` with a pattern that ends in `$`."""
        return ending.search(self.chars, max(0, at - _WINDOW), at)

    def word_before(self, at: int) -> Word:
        """Return the letters before `at`, if nothing but spaces lies between."""
        window = self.before(at)
        start = end = len(window.rstrip(" "))
        while start and window[start - 1].isalpha():
            start -= 1
        offset = at - len(window)
        return Word(window[start:end], offset + start, offset + end)

    def word_after(self, at: int) -> Word:
        """Return the word after `at`, if nothing but spaces lies between."""
        match = _NEXT_WORD.match(self.chars, at)
        return Word(match[1], *match.span(1)) if match else Word("", at, at)

    def follows_letter(self, at: int) -> bool:
        return self.before(at, 1).isalpha()

    def starts_line(self, at: int) -> bool:
        return self.before(at).rstrip(" ")[-1:] in ("", "\n", "\r")

    def starts_sentence(self, at: int) -> bool:
        return self.before(at).rstrip(' „"«(-–—')[-1:] in ("", "\n", "\r", ".", "!", "?", ":")

    def past_full_stop(self, at: int, *, may_end_sentence: bool = True) -> int:
        """Step over an abbreviation's full stop at `at`, unless it also ends the sentence.

        A capital after a title or an initial starts no sentence: say so with `may_end_sentence`.
        """
        if self.after(at, 1) != "." or self.after(at, 3) == "...":
            return at
        ending = _SENTENCE_GAP if may_end_sentence else _LINE_END
        return at if ending.match(self.chars, at + 1) else at + 1


def replace(start: int, end: int, words: str) -> list[Found]:
    return [Found(start, end, Words(words))]


def one_of(forms: Iterable[str]) -> str:
    """Return the expression for the longest of these forms."""
    return "(?:" + "|".join(map(re.escape, sorted(forms, key=len, reverse=True))) + ")"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def rows(table: str) -> list[list[str]]:
    """Split a table whose rows end in a line break or ";" and whose cells end in "|"."""
    lines = (line for line in re.split(r"[;\n]", table) if line.strip())
    return [[cell.strip() for cell in line.split("|")] for line in lines]
