"""The files that features are timed on. Each writer takes the corpora, a range of items, a path."""

import json
import lzma
import random
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from pathlib import Path

import numpy as np
import soundfile

from spacy_ro_components.linguistics.letters import standardize, strip_diacritics

_PARAGRAPH_SENTENCES = 10
_CHAPTER_SENTENCES = 100
_RATE = 16_000


@dataclass
class Corpora:
    """A folder laid out as for the project's training."""

    folder: Path

    @cached_property
    def pairs(self) -> list[list[str]]:
        """English and Romanian news, which no model learnt from and no code was tuned on."""
        lines = (self.folder / "eval/wmt16/newstest2016.en-ro.tsv").read_text(encoding="utf-8")
        return [standardize(line).split("\t") for line in lines.splitlines()]

    @cached_property
    def sentences(self) -> list[str]:
        """The news, and then fiction and talk, whose short sentences are joined to be as long."""
        news = [romanian for _, romanian in self.pairs]
        usual = sum(map(len, news)) / len(news)
        more = [*self.lines("eval/styles/fiction.txt.xz"), *self.lines("eval/styles/spoken.txt.xz")]
        placed = zip(accumulate(map(len, more)), more, strict=True)
        groups = groupby(placed, key=lambda each: each[0] // usual)
        return news + [" ".join(line for _, line in group) for _, group in groups]

    @cached_property
    def notes(self) -> list[str]:
        lines = self.lines("open/mtsamples_en/mtsamples.jsonl.xz")
        return sorted({json.loads(line)["transcription"] for line in lines} - {None, ""})

    def lines(self, name: str) -> list[str]:
        return lzma.decompress((self.folder / name).read_bytes()).decode().rstrip().split("\n")


def romanian(corpora: Corpora, items: range, path: Path) -> None:
    path.write_text(_paragraphs([corpora.sentences[n] for n in items]), encoding="utf-8")


def bare(corpora: Corpora, items: range, path: Path) -> None:
    text = _paragraphs([corpora.sentences[n] for n in items])
    path.write_text(strip_diacritics(text), encoding="utf-8")


def lower_case(corpora: Corpora, items: range, path: Path) -> None:
    path.write_text(_paragraphs([corpora.sentences[n] for n in items]).lower(), encoding="utf-8")


def english(corpora: Corpora, items: range, path: Path) -> None:
    path.write_text(_paragraphs([corpora.pairs[n][0] for n in items]), encoding="utf-8")


def _paragraphs(sentences: list[str]) -> str:
    starts = range(0, len(sentences), _PARAGRAPH_SENTENCES)
    return "\n\n".join(" ".join(sentences[n : n + _PARAGRAPH_SENTENCES]) for n in starts) + "\n"


def treebank(corpora: Corpora, items: range, path: Path) -> None:
    sentences = "\n".join(corpora.lines("open/ud_rrt/ro_rrt-ud-dev.conllu.xz")).split("\n\n")
    path.write_text("".join(f"{sentences[n]}\n\n" for n in items), encoding="utf-8")


def book(corpora: Corpora, items: range, path: Path) -> None:
    import docx

    document = docx.Document()
    for place, item in enumerate(items):
        if place % _CHAPTER_SENTENCES == 0:
            document.add_heading(f"Capitolul {place // _CHAPTER_SENTENCES + 1}")
        document.add_paragraph(corpora.sentences[item])
    document.save(str(path))


def notes(corpora: Corpora, items: range, path: Path) -> None:
    """Each joins halves of two of MTSamples' notes, so that there are enough and all differ."""
    with path.open("w", encoding="utf-8") as file:
        for item in items:
            first, second = random.Random(item).sample(corpora.notes, 2)
            text = f"{first[: len(first) // 2]}. {second[len(second) // 2 :]}"
            print(json.dumps({"text": text}), file=file)


def sentence_table(corpora: Corpora, items: range, path: Path) -> None:
    rows = (json.dumps({"text": corpora.sentences[n]}) + "\n" for n in items)
    path.write_text("".join(rows), encoding="utf-8")


def answers(corpora: Corpora, items: range, path: Path) -> None:
    """Respondents of the divorce questionnaire, each with a third of another's answers."""
    header, *rows = (corpora.folder / "eval/divorce_questionnaire/dataset.csv").read_text().split()
    lines = [header]
    for item in items:
        draw = random.Random(item)
        own, other = (row.split(",") for row in draw.sample(rows, 2))
        mixed = [draw.choice([mine, mine, theirs]) for mine, theirs in zip(own, other, strict=True)]
        lines.append(",".join([*mixed[:-1], own[-1]]))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def domain_folders(corpora: Corpora, items: range, path: Path) -> None:
    for number, domain in enumerate(("news", "other")):
        (path / domain).mkdir(parents=True)
        sentences = corpora.sentences[number * len(corpora.pairs) :]
        text = "\n".join(sentences[n // 2] for n in items[::2])
        (path / domain / "text.txt").write_text(text, encoding="utf-8")


def recording(corpora: Corpora, items: range, path: Path) -> None:
    """Clips of Common Voice, joined."""
    from ro_tts_engine.audio_reading import read_audio

    files = sorted((corpora.folder / "eval/speech_common_voice/wavs").iterdir())
    clips = [read_audio(files[n % len(files)], _RATE) for n in items]
    soundfile.write(
        path, np.concatenate([0.9 * clip / np.abs(clip).max() for clip in clips]), _RATE
    )


def recordings(corpora: Corpora, items: range, path: Path) -> None:
    """A folder of one speaker's words, with their texts."""
    source = (corpora.folder / "eval/speech_gcompris_words").resolve()
    rows = (source / "metadata.csv").read_text(encoding="utf-8").splitlines()
    random.Random(0).shuffle(rows)
    files = {file.stem: file for file in (source / "wavs").iterdir()}
    (path / "wavs").mkdir(parents=True)
    for item in items:
        file = files[rows[item].partition("|")[0]]
        (path / "wavs" / file.name).symlink_to(file)
    (path / "metadata.csv").write_text("\n".join(rows[n] for n in items), encoding="utf-8")
