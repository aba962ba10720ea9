"""The text that the restorer learns from."""

import random
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from math import ceil
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.linguistics.terms import has_words
from spacy_ro_components.models.diacritics.counting import Sources
from spacy_ro_components.models.diacritics.words import SEPARATOR
from spacy_ro_components.training.diacritics.held_out import HeldOut
from spacy_ro_components.training.reading import CorpusError, read_lines, read_rows, text_files
from spacy_ro_components.training.treebank import read_treebank

_PUNCTUATION = re.compile(r"[.,;:!?„”\"()]")
_CHARACTERS_PER_WORD = 6.5


def read_sentences(path: Path) -> list[str]:
    """Read CoNLL-U, the last column of a TSV file, or text with a sentence to a line."""
    if ".conllu" in path.suffixes:
        return [doc.text.strip() for doc in read_treebank(Vocab(), path)]
    lines = read_lines(path)
    if ".tsv" in path.suffixes:
        lines = [line.rpartition("\t")[2] for line in lines]
        lines = lines[lines[:1] == ["text"] :]
    return list(filter(None, map(str.strip, lines)))


def read_scored(path: Path) -> list[str]:
    """The sentences of a file that a model is scored on."""
    if not any(map(has_words, sentences := read_sentences(path))):
        raise CorpusError(f"{path} holds no text")
    return sentences


@cache
def read_sources(
    text: Path, treebank: Path | None, held_out: tuple[Path | None, ...], max_words: int
) -> dict[str, list[str]]:
    """Return the distinct lines of each file, by name, and evenly thinned if there are too many."""
    named = text_files(Path(text))
    if treebank is not None:
        named["treebank"] = Path(treebank)
    scored = HeldOut(line for path in held_out if path for line in read_sentences(Path(path)))
    sources, seen = {}, set()
    for name, path in named.items():
        lines = [line for line in dict.fromkeys(read_sentences(path)) if line not in seen]
        words = sum(map(len, lines)) / _CHARACTERS_PER_WORD
        thinned = lines[:: max(1, ceil(words / max_words))]
        sources[name] = [line for line in thinned if line not in scored]
        seen.update(sources[name])
    if not seen:
        raise CorpusError(f"{text} holds no line that is not held out")
    return sources


@registry.misc("ro.DiacriticsSources.v1")
def counted_sources(
    text: Path,
    treebank: Path | None,
    held_out: dict[str, Path | None],
    max_words: int,
    lexicon: Callable | None,
    languages: dict[str, int],
) -> Callable[[], Sources]:
    """What the restorer counts. `languages` says how many of wordfreq's words to take of each."""

    def read() -> Sources:
        from wordfreq import get_frequency_dict

        common = {
            language: dict(islice(get_frequency_dict(language, "small").items(), words))
            for language, words in languages.items()
            if words
        }
        entries = [] if lexicon is None else [row for row in lexicon() if row[0].isalpha()]
        sources = read_sources(text, treebank, tuple(held_out.values()), max_words)
        return Sources(
            lines=[line for lines in sources.values() for line in lines],
            lexicon=entries,
            frequencies=common.pop("ro", {}),
            foreign_frequencies=list(common.values()),
        )

    return read


@registry.readers("ro.DiacriticsText.v1")
def training_text(
    text: Path,
    treebank: Path | None,
    held_out: dict[str, Path | None],
    max_words: int,
    weights: dict[str, float],
    english: Path | None,
    characters: int,
) -> Callable[[Language], Iterator[Example]]:
    """Endless examples, each of random lines that add up to `characters`.

    Lines that repeat a sentence of the `held_out` files are left out.
    A file's lines are drawn `weights[name]` times as often as those of a file with no weight.
    Phrases from the first column of the TSV files in the folder `english` are mixed in, so that
    the network learns to leave them alone.
    """

    def read(nlp: Language) -> Iterator[Example]:
        chance = random.Random(random.random())
        phrases = [] if english is None else _english_sentences(Path(english))
        sources = read_sources(text, treebank, tuple(held_out.values()), max_words)
        batch: list[str] = []
        size = 0
        for line in _endless(sources, weights, chance):
            batch.append(_vary(line, phrases, chance))
            if (size := size + len(line)) >= characters:
                # The component splits text itself, and tokenising would take longer than learning.
                doc = Doc(Vocab(), words=[SEPARATOR.join(batch)])
                yield Example(doc, doc)
                batch, size = [], 0

    return read


def _endless(
    sources: dict[str, list[str]], weights: dict[str, float], chance: random.Random
) -> Iterator[str]:
    """Every line of a file comes once before any of them comes again."""

    def shuffled(lines: list[str]) -> Iterator[str]:
        while True:
            yield from chance.sample(lines, len(lines))

    streams = [shuffled(lines) for lines in sources.values()]
    shares = [weights.get(name, 1) * len(lines) for name, lines in sources.items()]
    while True:
        yield from map(next, chance.choices(streams, shares, k=1000))


def _english_sentences(folder: Path) -> list[list[str]]:
    rows = (row for path in sorted(folder.glob("*.tsv*")) for row in read_rows(path, "English"))
    return [english.rstrip(".?!").split() for (english,) in rows]


def _vary(line: str, phrases: list[list[str]], chance: random.Random) -> str:
    """Write a line as people also do: with some English, no full stop, or all in one case."""
    if phrases and chance.random() < 0.04:
        source, words = chance.choice(phrases), line.split(" ")
        start = chance.randrange(max(1, len(source) - 2))
        phrase = " ".join(source[start : start + chance.randint(3, 6)])
        phrase = chance.choice([phrase, phrase.title(), f'"{phrase.capitalize()}"'])
        words.insert(chance.randint(1, len(words)), phrase)
        line = " ".join(words)
    draw = chance.random()
    if draw < 0.02:
        return line.upper()
    if draw < 0.06:
        return _PUNCTUATION.sub("", line).lower()
    if draw < 0.14:
        return line.removesuffix(".")
    return line


@registry.readers("ro.StrippedText.v1")
def stripped_text(path: Path) -> Callable[[Language], Iterator[Example]]:
    """Examples to score on: each sentence of a file, given without its diacritics."""

    def read(nlp: Language) -> Iterator[Example]:
        for sentence in read_scored(Path(path)):
            yield Example(nlp.make_doc(strip_diacritics(sentence)), nlp.make_doc(sentence))

    return read
