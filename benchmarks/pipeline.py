"""Words per CPU second on a first pass, for the analysis, the whole pipeline and any peers.

    python benchmarks/pipeline.py TREEBANK.conllu[.xz] [--peer ro_core_news_md]

Each run has a process of its own, so that no cache is warm. The text is the treebank's, with ten
sentences to a paragraph.
"""

import argparse
import lzma
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

SPEECH = ["ro_domain", "ro_normalizer", "ro_pronouncer", "ro_breaks"]


def read_paragraphs(treebank: Path) -> list[str]:
    with (lzma.open if treebank.suffix == ".xz" else open)(
        treebank, "rt", encoding="utf-8"
    ) as file:
        lines = [line[9:].strip() for line in file if line.startswith("# text = ")]
    return [" ".join(lines[first : first + 10]) for first in range(0, len(lines), 10)]


def time_first_pass(name: str, exclude: list[str], paragraphs: list[str]) -> tuple[float, float]:
    import spacy

    start = time.process_time()
    nlp = spacy.load(name, exclude=exclude)
    loaded = time.process_time()
    words = sum(map(len, nlp.pipe(paragraphs)))
    return words / (time.process_time() - loaded), loaded - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--peer", action="append", default=[])
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    paragraphs = read_paragraphs(options.treebank)
    pipelines = {
        "ro_pipeline, analysis": ("ro_pipeline", SPEECH),
        "ro_pipeline, whole": ("ro_pipeline", []),
        **{Path(peer).name: (peer, ["ner"]) for peer in options.peer},
    }
    runs: dict[str, list[tuple[float, float]]] = {label: [] for label in pipelines}
    for _ in range(options.repeats):
        for label, (name, exclude) in pipelines.items():
            with ProcessPoolExecutor(1) as process:
                runs[label].append(
                    process.submit(time_first_pass, name, exclude, paragraphs).result()
                )
    for label, its_runs in runs.items():
        rate, loading = map(statistics.median, zip(*its_runs, strict=True))
        print(f"{label:28} {rate:7.0f} words per CPU second, loaded in {loading:.2f} s")


if __name__ == "__main__":
    main()
