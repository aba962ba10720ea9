"""The second stage: phrases that one model is known to get wrong in Romanian, and their repair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from spacy_ro_components.models.weights import Weights, damage_in

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

KIND, FORMAT_VERSION = "translation cascade", 1
SHIPPED = Path(__file__).with_name("cascade.zip")
LONGEST_PHRASE = 3

_UNUSED = "ro_diacritics", "ro_parser", "ro_domain", "ro_normalizer", "ro_pronouncer", "ro_breaks"


class Rule(NamedTuple):
    """Where `phrase` has `factor`, write `replacement`. `gain` is its mean worth in training."""

    phrase: str
    factor: str
    replacement: str
    gain: float


class Cascade:
    def __init__(self, model: str, rules: Iterable[Rule]) -> None:
        self.model, self.rules = model, list(rules)
        self._by_phrase = defaultdict(list)
        for rule in self.rules:
            self._by_phrase[rule.phrase].append(rule)

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        weights = Weights.from_file(path, kind=KIND, version=FORMAT_VERSION)
        with damage_in(weights.origin):
            rules = [Rule(*rule) for rule in weights.settings["rules"]]
            return cls(weights.settings["model"], rules)

    def to_bytes(self) -> bytes:
        weights = Weights({"model": self.model, "rules": self.rules})
        return weights.to_bytes(kind=KIND, version=FORMAT_VERSION)

    def correct(self, sentences: Iterable[str]) -> list[str]:
        return [self.rewrite(doc) for doc in analyser().pipe(sentences)]

    def rewrite(self, doc: "Doc") -> str:
        """Of two rules that overlap, the one that gains more is applied."""
        matches = [
            (rule, span)
            for span in phrases(doc)
            for rule in self._by_phrase.get(span.text.lower(), ())
            if rule.factor in factors(span)
        ]
        chosen: list[tuple[Rule, Span]] = []
        for rule, span in sorted(matches, key=lambda match: -match[0].gain):
            if all(span.end < other.start or other.end < span.start for _, other in chosen):
                chosen.append((rule, span))
        text = doc.text
        for rule, span in sorted(chosen, key=lambda match: -match[1].start):
            text = replaced(text, span, rule.replacement)
        return text


@cache
def analyser() -> "Language":
    import spacy

    return spacy.load("ro_pipeline", exclude=_UNUSED)


def phrases(doc: "Doc") -> Iterator["Span"]:
    for start in range(len(doc)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(doc)) + 1):
            yield doc[start:end]


def factors(span: "Span") -> list[str]:
    """What a rule may ask for: nothing, the phrase's tags, or a neighbour's lemma or tag."""
    found = ["", "tags " + " ".join(token.tag_ for token in span)]
    for side, place in ("before", span.start - 1), ("after", span.end):
        if 0 <= place < len(span.doc):
            token = span.doc[place]
            found += [f"lemma {side} {token.lemma_}", f"tag {side} {token.tag_}"]
        else:
            found.append(f"nothing {side}")
    return found


def replaced(text: str, span: "Span", replacement: str) -> str:
    if span.text[0].isupper():
        replacement = replacement[0].upper() + replacement[1:]
    return text[: span.start_char] + replacement + text[span.end_char :]
