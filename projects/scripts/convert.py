"""Lay out a local folder, the fetched assets or the sample as the data that the configs read."""

import lzma
import re
import shutil
from pathlib import Path
from typing import Literal

from scripts.check_assets import check_assets, listed_assets
from scripts.layout import (
    ASSETS,
    DATA,
    LEXICON,
    MEDICAL_TREEBANK,
    OUTPUT,
    SAMPLE,
    SAMPLE_NOTICE,
    SAMPLE_SOURCE,
    TEXT,
    TRANSCRIPTIONS,
    TREEBANK,
    is_sample,
    replacing,
    source_of,
    write_source,
)
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.files import files_in
from spacy_ro_components.linguistics.wrapping import joints
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.reading import read_corpus

# Training reads only open/. The others are for scoring.
_LOCAL_FOLDERS = ("open", "eval/flores200", "eval/moroco", "eval/racai_ssla", "eval/styles")
# The readers expect these, and the text, to be compressed.
_COMPRESSED = (*TREEBANK.values(), MEDICAL_TREEBANK, LEXICON, TRANSCRIPTIONS)
_SENTENCE_TEXT = re.compile(r"^# text = (.*)", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.?!…][\"”»)]? *\n")


def convert(data: str = "", text: str = "", base: Path = Path()) -> None:
    """Fill output/data. The folders `data` and `text`, if given, are relative to `base`."""
    with replacing(DATA) as draft:
        if data:
            source = _from_folder(_existing(base, data), draft)
        elif any(path.exists() for path in listed_assets()):
            source = _from_assets(draft)
        else:
            source = _from_sample(draft)
        if text:
            source += f", with the text in {_replace_text(_existing(base, text), draft)}"
        elif not any((draft / TEXT).glob("*.txt.xz")):
            sentences = _SENTENCE_TEXT.findall(read_corpus(draft / TREEBANK["train"]))
            if not sentences:
                raise UserError('the treebank has no "# text" lines; give --vars.text')
            _write(draft / TEXT / "treebank.txt.xz", "\n".join(sentences))
        write_source(draft, source)
    print(SAMPLE_NOTICE if is_sample(source) else f"The data is {source}.")


def _from_folder(folder: Path, draft: Path) -> str:
    paths = [path for name in _LOCAL_FOLDERS for path in _files(folder / name)]
    for path in reversed(paths):  # So that an unpacked copy wins over its .xz.
        name = path.relative_to(folder).as_posix()
        if f"{name}.xz" in _COMPRESSED or Path(name).match(f"{TEXT}/*.txt"):
            _write(draft / f"{name}.xz", read_corpus(path))
        else:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, draft / name)
    for name in TREEBANK.values():
        if not (draft / name).is_file():
            raise UserError(f"{folder} has no {name}; docs/training.md gives the layout")
    return f"the folder {folder}"


def _from_assets(draft: Path) -> str:
    check_assets()
    for name in (*TREEBANK.values(), MEDICAL_TREEBANK):
        _write(draft / name, read_corpus(ASSETS / Path(name).stem))
    # The published training split shares a sentence with the other two.
    held_out = {
        sentence
        for split in ("dev", "test")
        for sentence in _SENTENCE_TEXT.findall(read_corpus(draft / TREEBANK[split]))
    }
    blocks = read_corpus(draft / TREEBANK["train"]).split("\n\n")
    kept = (block for block in blocks if held_out.isdisjoint(_SENTENCE_TEXT.findall(block)))
    _write(draft / TREEBANK["train"], "\n\n".join(kept))
    _write(draft / TRANSCRIPTIONS, read_corpus(ASSETS / "recoapy_ro_clean.csv").replace(",", "\t"))
    return "the fetched assets"


def _from_sample(draft: Path) -> str:
    if (before := source_of(DATA)) and not is_sample(before):
        raise UserError(
            f"{OUTPUT} was made from {before}, and the sample would replace its models; "
            "give --vars.data again, or move that folder away"
        )
    for split, name in TREEBANK.items():
        _write(draft / name, read_corpus(SAMPLE / f"{split}.conllu"))
    return SAMPLE_SOURCE


def _replace_text(folder: Path, draft: Path) -> Path:
    shutil.rmtree(draft / TEXT, ignore_errors=True)
    for path in _files(folder):
        name = "_".join(path.relative_to(folder).parts).removesuffix(".xz")
        if name.lower().endswith(".txt") and (content := read_corpus(path)).strip():
            _write(draft / TEXT / f"{name[:-4]}.txt.xz", _unwrapped(content), mode="at")
    if not (draft / TEXT).exists():
        raise UserError(f"{folder} holds no text in a .txt or .txt.xz file")
    return folder


def _unwrapped(text: str) -> str:
    """Only where most lines stop short of a sentence's end: lines that are sentences stay so."""
    lines = text.count("\n") - text.count("\n\n")
    if 2 * len(_SENTENCE_END.findall(text)) >= lines:
        return text
    pieces: list[str] = []
    kept = 0
    for start, end, joint in joints(text):
        pieces += text[kept:start], joint
        kept = end
    return "".join(pieces) + text[kept:]


def _existing(base: Path, name: str) -> Path:
    folder = (base / Path(name).expanduser()).resolve()
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder")
    return folder


def _files(folder: Path) -> list[Path]:
    """Hidden files are left out, such as those that macOS puts beside each one."""
    paths = [path.relative_to(folder) for path in files_in(folder)]
    return [folder / path for path in paths if not any(part[0] == "." for part in path.parts)]


def _write(path: Path, content: str, *, mode: Literal["wt", "at"] = "wt") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with lzma.open(path, mode, preset=0, encoding="utf-8", newline="\n") as stream:
        stream.write(content if content.endswith("\n") else f"{content}\n")


if __name__ == "__main__":
    run_commands(convert)
