"""Corpora that nothing shipped is trained on: five written styles, and MOROCO's news."""

import re
from collections import defaultdict
from pathlib import Path

from spacy_ro_components.linguistics.terms import has_words, split_sentences
from spacy_ro_components.training.reading import read_lines, read_rows

STYLES = "eval/styles"
MOROCO = "eval/moroco/vardial2019_test.tsv.xz"
_MASKED_NAME = re.compile(r"\$NE\$ ?")


def read_styles(data: Path) -> dict[str, list[str]]:
    """Each style's lines, which are mostly single sentences, in order."""
    styles = {}
    for path in sorted((data / STYLES).glob("*.txt.xz")):
        distinct = dict.fromkeys(map(str.strip, read_lines(path)))
        styles[path.name.partition(".")[0]] = list(filter(has_words, distinct))
    return styles


def read_moroco(data: Path) -> dict[str, list[list[str]]]:
    """Each topic's articles as sentences, without the marks that stand for names."""
    topics = defaultdict(list)
    if (data / MOROCO).is_file():
        for _, topic, _, text in read_rows(data / MOROCO, "dialect", "topic", "rate", "text"):
            sentences = (_MASKED_NAME.sub("", each) for each in text.rstrip(" .").split(" . "))
            pieces = [piece for each in sentences for piece in split_sentences(f"{each} .")]
            topics[topic].append(list(filter(has_words, pieces)))
    return dict(topics)
