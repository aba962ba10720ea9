"""Which word asks in a question: "ce" in "Tu ce faci?", but none in "Știi ce e?"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_ro_components.linguistics.letters import standardize, strip_diacritics
from spacy_ro_components.linguistics.pronouncing.phrases import JOINERS

# Forms are compared without diacritics.
_QUESTION_WORD = re.compile(
    r"ce|cine|cui|care|car(ui|ei|or)a?|cum|c[ai]nd|unde|incotro|c[ai]t([aei]|or|elea)?"
)
_RELATIVE = re.compile(r"care|car(ui|ei|or)a?|cum|c[ai]nd|unde")
_ANTECEDENT = re.compile(r"a?ce(l|a|i|le)a?|ceea|tot|to[at]t?[aei]")
_SUBORDINATOR = re.compile(r"daca|ca|sa|desi|fiindca|deoarece|caci|incat|c[ai]nd|dupa|pentru|de")
_INSERTED = re.compile(r"(te|va) (rog|rugam)|ma (rog|intreb)|(zici|spui|crezi|ziceti|credeti)")
# MSD tags. An auxiliary is finite, and so is the indicative.
_FINITE = re.compile(r"Va(?!n)|Vmi")


class TaggedWord(NamedTuple):
    """The text and tag of each token in a spoken word, and the punctuation after it."""

    tokens: Sequence[tuple[str, str]]
    mark: str


class _Token(NamedTuple):
    form: str
    tag: str
    word: int


def question_word(words: Sequence[TaggedWord]) -> int | None:
    """The number of the word that asks, or None in a yes/no question."""
    asking: _Token | None = None
    before: list[_Token] = []
    for phrase in _phrases(words):
        opening = _opening_word(phrase)
        if opening and not _is_relative(opening, before):
            asking = asking or opening
        elif not opening and asking in before and _is_main_clause(phrase, before):
            asking = None  # Ce zici, mergem? Când pleci, mă suni?
        before = phrase
    return asking.word if asking else None


def _phrases(words: Sequence[TaggedWord]) -> Iterator[list[_Token]]:
    """The runs of tokens between marks. What comes before a colon only introduces the question."""
    first = max((number for number, word in enumerate(words, 1) if word.mark == ":"), default=0)
    phrase = []
    for number, word in enumerate(words[first:], first):
        for text, tag in word.tokens:
            form = strip_diacritics(standardize(text)).lower().strip(JOINERS)
            phrase.append(_Token(form, tag, number))
        if word.mark:
            yield phrase
            phrase = []


def _opening_word(phrase: list[_Token]) -> _Token | None:
    """A question word that has at most a topic and prepositions before it."""
    for place, token in enumerate(phrase):
        if _QUESTION_WORD.fullmatch(token.form):
            topic = [each for each in phrase[:place] if each.tag.startswith(("N", "P", "Td"))]
            if place and phrase[place - 1].form == "ai" and token.form != "cui":
                return None  # The verb of "Ai ce mânca?", and not the article of "Ai cui sunt?".
            if not topic:
                return token
            # The second verb of "Omul care vine e Ion?" makes the first a relative clause's.
            is_relative = _ANTECEDENT.fullmatch(topic[-1].form) or _count_clauses(phrase) > 1
            return None if is_relative else token
        if token.tag.startswith(("V", "Qz", "Qs")):
            return None
    return None


def _is_relative(opening: _Token, before: list[_Token]) -> bool:
    """As in "Ai văzut casa, unde stă Ion?"."""
    return (
        _RELATIVE.fullmatch(opening.form) is not None
        and _count_clauses(before) > 0
        and before[-1].tag.startswith(("N", "A"))
        and not _SUBORDINATOR.fullmatch(before[0].form)
    )


def _is_main_clause(phrase: list[_Token], before: list[_Token]) -> bool:
    return (
        _count_clauses(phrase) > 0
        and _count_clauses(before) <= 1
        and not _SUBORDINATOR.fullmatch(phrase[0].form)
        and not phrase[0].tag.startswith("C")
        and not _INSERTED.fullmatch(" ".join(token.form for token in phrase))
    )


def _count_clauses(phrase: list[_Token]) -> int:
    """The finite verbs up to the first conjunction that follows one."""
    count = 0
    for token in phrase:
        if count and token.tag.startswith(("C", "Qs")):
            break
        count += _FINITE.match(token.tag) is not None
    return count
