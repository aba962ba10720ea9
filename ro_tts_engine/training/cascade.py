"""Learning the cascade's second stage from the first one's Romanian and the references.

python -m ro_tts_engine.training.cascade OUT.zip PAIRS.tsv... [--model NAME] [--limit N]
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING

from ro_tts_engine.translation.cascade import (
    LONGEST_PHRASE,
    Cascade,
    Rule,
    analyser,
    factors,
    phrases,
)
from ro_tts_engine.translation.editing import edit_translation
from ro_tts_engine.translation.languages import Language
from ro_tts_engine.translation.text_model import DEFAULT_MODELS, TextModel
from spacy_ro_components.files import atomic_output
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.reading import CorpusError, read_lines

if TYPE_CHECKING:
    from spacy.tokens import Doc

_ORDER = 4  # of BLEU's n-grams
# A rule must help in this many sentences, and in this share of those where it applies.
_LEAST_WINS, _LEAST_SHARE = 4, 0.7
_LENGTH_COST = 0.3  # of an added n-gram: about the chance that any n-gram matches

Words = tuple[str, ...]


def read_pairs(files: Iterable[Path], limit: int | None = None) -> list[tuple[str, str]]:
    """English, tab, Romanian: each English sentence once, in a fixed shuffled order."""
    pairs: dict[str, str] = {}
    for file in files:
        for line in read_lines(file):
            if len(cells := line.split("\t")) == 2:
                pairs.setdefault(cells[0].strip(), cells[1].strip())
    shuffled = list(pairs.items())
    random.Random(0).shuffle(shuffled)
    return shuffled[:limit]


def learn(model: str, outputs: Sequence[str], references: Sequence[str]) -> Cascade:
    """Propose the edits that the references make; keep those that help wherever they apply."""
    docs = list(analyser().pipe(outputs))
    wanted = list(map(analyser().make_doc, references))
    proposed = Counter(edit for pair in zip(docs, wanted, strict=True) for edit in _edits(*pair))
    candidates = defaultdict(list)
    for (phrase, replacement, words), count in proposed.items():
        if count >= _LEAST_WINS - 1:
            candidates[phrase].append((replacement, words))
    gains = defaultdict(list)
    for doc, reference in zip(docs, wanted, strict=True):
        ours, theirs = _words(doc), _ngrams(_words(reference))
        before = _worth(ours, theirs)
        for span in phrases(doc):
            for replacement, words in candidates.get(span.text.lower(), ()):
                gain = _worth(ours[: span.start] + words + ours[span.end :], theirs) - before
                for factor in factors(span):
                    gains[span.text.lower(), factor, replacement].append(gain)
    rules = [Rule(*key, round(sum(g) / len(g), 2)) for key, g in gains.items() if _helps(g)]
    general = {(rule.phrase, rule.replacement) for rule in rules if not rule.factor}
    kept = (r for r in rules if not r.factor or (r.phrase, r.replacement) not in general)
    return Cascade(model, sorted(kept))


def _edits(doc: "Doc", reference: "Doc") -> Iterator[tuple[str, str, Words]]:
    """Each difference alone, and with a word on either side."""
    theirs = _words(reference)
    for kind, *places in SequenceMatcher(None, _words(doc), theirs, False).get_opcodes():
        for left, right in () if kind == "equal" else ((0, 0), (1, 0), (0, 1)):
            start, end, first, last = (
                p + s for p, s in zip(places, (-left, right) * 2, strict=True)
            )
            is_inside = min(start, first) >= 0 and end <= len(doc) and last <= len(reference)
            if (
                is_inside
                and 0 < end - start <= LONGEST_PHRASE
                and 0 < last - first <= LONGEST_PHRASE
            ):
                old, new = doc[start:end].text.lower(), reference[first:last]
                text = new.text if first else new.text[0].lower() + new.text[1:]
                # One that starts or ends in a sign would need the spaces around it changed.
                if all(edge.isalpha() for edge in (old[0], old[-1], text[0], text[-1])):
                    yield old, text, theirs[first:last]


def _helps(gains: list[float]) -> bool:
    wins = sum(gain > 0.5 for gain in gains)
    return wins >= max(_LEAST_WINS, _LEAST_SHARE * len(gains)) and sum(gains) > wins


def _words(doc: "Doc") -> Words:
    return tuple(token.lower_ for token in doc)


def _ngrams(words: Words) -> Counter[Words]:
    sizes = range(1, _ORDER + 1)
    return Counter(words[at : at + n] for n in sizes for at in range(len(words) - n + 1))


def _worth(words: Words, reference: Counter[Words]) -> float:
    ngrams = _ngrams(words)
    return (ngrams & reference).total() - _LENGTH_COST * ngrams.total()


def train(
    output: Path,
    files: list[Path],
    model: str = DEFAULT_MODELS[Language.ENGLISH][-1],
    limit: int | None = None,
) -> None:
    """Train a second stage for MODEL on FILES of English, tab, Romanian."""
    if not (pairs := read_pairs(files, limit)):
        raise CorpusError("no line has English, a tab and Romanian")
    english, romanian = zip(*pairs, strict=True)
    with atomic_output(output, source=files) as draft:
        first = TextModel(model, Language.ENGLISH).translate(english)
        cascade = learn(model, edit_translation(first, Language.ROMANIAN), romanian)
        draft.write_bytes(cascade.to_bytes())
    print(f"{len(cascade.rules)} rules from {len(pairs)} pairs")


if __name__ == "__main__":
    run_commands(train)
