"""The spell checker's first suggestions, beside Hunspell's.

    python -m benchmarks.spelling PAIRS.tsv

Each row is a wrong sentence, a tab and the right one. It needs Debian's hunspell and hunspell-ro.
A non-word error is a word that Hunspell rejects and that the right sentence replaces.
"""

import argparse
from pathlib import Path

from benchmarks.speed.peers import Hunspell
from spacy_ro_components.linguistics.letters import standardize
from spacy_ro_components.models.spelling.checker import Spellchecker
from spacy_ro_components.models.spelling.options import THRESHOLD
from spacy_ro_components.training.postediting.scores import first_suggestion, mistakes


def compare_suggestions(pairs: list[list[str]]) -> None:
    """Hunspell is given only the wrong words. We read, and check, their whole sentences."""
    hunspell, checker = Hunspell(), Spellchecker.load()
    errors = [(a, m) for a, b in pairs for m in mistakes(a, b) if not hunspell.accepts(m.word)]
    theirs = [hunspell.first_suggestion(mistake.word) for _, mistake in errors]
    found = {sentence: checker.check(sentence) for sentence in dict(errors)}
    ours = [first_suggestion(mistake, found[sentence]) for sentence, mistake in errors]
    sure = [
        first_suggestion(mistake, [m for m in found[sentence] if m.probability > THRESHOLD])
        for sentence, mistake in errors
    ]

    def right(suggestions: list[str | None]) -> int:
        return sum(s == mistake.meant for s, (_, mistake) in zip(suggestions, errors, strict=True))

    print(f"{len(errors)} non-word errors")
    for name, first in ("Hunspell", theirs), ("ours", ours):
        print(f"{name:9} {right(first) / len(errors):.1%} right")
    corrected = sum(map(bool, sure))
    print(f"corrected {corrected / len(errors):.1%}, of which {right(sure) / corrected:.1%} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pairs", type=Path)
    rows = standardize(parser.parse_args().pairs.read_text(encoding="utf-8")).splitlines()
    compare_suggestions([row.split("\t") for row in rows])


if __name__ == "__main__":
    main()
