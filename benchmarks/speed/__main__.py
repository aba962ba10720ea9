"""Time every feature through Python, the commands and the servers, beside its peer.

    python -m benchmarks.speed DATA [--only FEATURE...] [--tables TABLE...] [--repeats N]

docs/figures.md says what to install; a missing tool is named and skipped.
"""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.speed import timing, waiting
from benchmarks.speed.features import FEATURES
from benchmarks.speed.inputs import Corpora
from benchmarks.speed.processes import RunError

_TABLES = ["times", "growth", "waits", "load"]


def print_table(header: Sequence[str], rows: Iterable[list[str]]) -> None:
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |{' |' * (len(header) - len(row))}", flush=True)
    print()


def main() -> None:
    names = [feature.name for feature in FEATURES]
    parser = argparse.ArgumentParser(
        "python -m benchmarks.speed", description=__doc__.split("\n")[0]
    )
    parser.add_argument("data", type=Path, help="the folder that holds open/ and eval/")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="FEATURE")
    parser.add_argument("--tables", nargs="+", choices=_TABLES, default=_TABLES)
    parser.add_argument("--repeats", type=int, default=3, help="the median is given")
    options = parser.parse_args()
    corpora = Corpora(options.data)
    features = [feature for feature in FEATURES if feature.name in options.only]
    tables = {
        "times": (timing.TIMES, timing.times(features, corpora, options.repeats)),
        "growth": (timing.GROWTH, timing.growth(features, corpora)),
        "waits": (waiting.WAITS, waiting.first_sound(corpora)),
        "load": (waiting.LOAD, waiting.many_clients(corpora)),
    }
    for name in options.tables:
        try:
            print_table(*tables[name])
        except RunError as error:
            print(f"{name}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
