"""Sentences labelled by their source, as the [sources] of configs/domain.cfg list them."""

import csv
import io
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_ro_components.training.reading import CorpusError, read_corpus

Split = Literal["train", "dev", "test"]
Sources = Mapping[str, Mapping[str, Any]]

# Long blocks, so that held-out text seldom comes from a document that was trained on.
_BLOCKS = 50
_TRAINED: list[Split] = ["train"] * 4
_SPLITS: list[Split] = [*_TRAINED, "dev", *_TRAINED, "test"]
_BLOCK_LINES = 600
_DEV_SENTENCES = 600
_SENTENCE_TEXT = re.compile(r"^# text = (.*)", re.MULTILINE)
# A question, an exclamation, or a mark of the first or second person.
_PERSONAL = re.compile(
    r"""[?!] | \w{2}(?:[ăe]m|[aăei]ți|ești)\b
    | \b(?:eu|tu|voi|m[ăi]?|mine|te|tine|ne|v[ăi]?|[îi]mi|[îi]?ți|am|ai|a[șț]i?|ești|hai
         |meu|mea|mei|mele|t[ăa]u|ta|t[ăa]i|tale|pot|vreau|vrei|cred|știu|știi|mulțumesc)\b""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Source:
    domain: str
    file: str
    share: float = 1.0
    lines: Sequence[int | None] = (None,)
    column: str | None = None
    personal: bool = False

    def read(self, data: Path) -> list[str]:
        text = read_corpus(data / self.file)
        if self.column:
            rows = csv.DictReader(io.StringIO(text), restval="")
            if self.column not in (rows.fieldnames or ()):
                raise CorpusError(f"{data / self.file} has no column {self.column}, among commas")
            lines = [row[self.column] for row in rows]
        elif ".conllu" in self.file:
            lines = _SENTENCE_TEXT.findall(text)
        else:
            lines = text.split("\n")
        lines = [line for line in map(str.strip, lines[slice(*self.lines)]) if line]
        return list(filter(_PERSONAL.search, lines)) if self.personal else lines


def split_blocks(lines: Sequence[str]) -> dict[Split, list[str]]:
    """Eight tenths to train on, in order. Long blocks lose their ends."""
    splits: dict[Split, list[str]] = {split: [] for split in _SPLITS}
    for block, split in zip(range(_BLOCKS), cycle(_SPLITS)):
        start, end = (len(lines) * edge // _BLOCKS for edge in (block, block + 1))
        splits[split] += lines[start : min(end, start + _BLOCK_LINES)]
    return splits


class Corpus:
    """Sources that the data folder lacks are left out, as are lines that were seen before."""

    def __init__(self, data: Path, sources: Sources) -> None:
        self.parts: dict[str, list[tuple[Source, dict[Split, list[str]]]]] = defaultdict(list)
        seen: set[str] = set()
        for source in (Source(**options) for options in sources.values()):
            if (data / source.file).is_file():
                lines = [line for line in dict.fromkeys(source.read(data)) if line not in seen]
                splits = split_blocks(lines)
                if all(splits.values()):
                    self.parts[source.domain].append((source, splits))
                    seen.update(*splits.values())
        if not self.parts:
            raise CorpusError(f"{data} holds none of the sources of the domains")

    def endless(self) -> Iterator[tuple[str, str]]:
        """Training sentences with their domains: each domain in turn, its sources by share."""
        chance = random.Random(0)
        for domain, parts in cycle(self.parts.items()):
            ((_, splits),) = chance.choices(parts, [source.share for source, _ in parts])
            sentence = chance.choice(splits["train"])
            # People who type one sentence often leave out its full stop.
            yield sentence.rstrip(".;") or sentence if chance.random() < 0.2 else sentence, domain

    def sample(self, split: Split, size: int) -> dict[str, list[str]]:
        """Up to `size` sentences of each domain, by the sources' shares."""
        chance = random.Random(0)
        drawn: dict[str, list[str]] = defaultdict(list)
        for domain, parts in self.parts.items():
            total = sum(source.share for source, _ in parts)
            for source, splits in parts:
                count = min(round(size * source.share / total), len(splits[split]))
                drawn[domain] += chance.sample(splits[split], count)
        return dict(drawn)


@registry.readers("ro.DomainSentences.v1")
def domain_sentences(
    data: Path, sources: dict[str, dict[str, Any]], held_out: bool = False
) -> Callable[[Language], Iterator[Example]]:
    """Examples of one sentence, with the domain in `doc.cats`. Those for training never end."""

    corpus = cache(lambda: Corpus(Path(data), sources))

    def read(nlp: Language) -> Iterator[Example]:
        pairs = corpus().endless()
        if held_out:
            drawn = corpus().sample("dev", _DEV_SENTENCES)
            pairs = ((line, domain) for domain, lines in drawn.items() for line in lines)
        for sentence, domain in pairs:
            # The classifiers cut the text themselves, so any tokens will do.
            doc = Doc(nlp.vocab, sentence.split())
            doc.cats[domain] = 1.0
            yield Example(doc, doc)

    return read
