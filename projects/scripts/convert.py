"""Lay out a local folder, the fetched assets or the sample as the data that the configs read."""

import lzma
import re
import shutil
import tempfile
from pathlib import Path
from typing import Literal

from scripts.check_assets import check_assets, listed_assets
from scripts.layout import (
    ASSETS,
    DATA,
    MEDICAL_TREEBANK,
    OUTPUT,
    SAMPLE,
    SAMPLE_NOTICE,
    SAMPLE_SOURCE,
    SOURCE_FILE,
    TEXT,
    TRANSCRIPTIONS,
    TREEBANK,
    is_sample,
    run_step,
    source_of,
)
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.reading import read_text
from spacy_ro_components.linguistics.letters import standardize

# Training reads only open/. The others are for scoring.
_LOCAL_FOLDERS = ("open", "eval/flores200", "eval/moroco", "eval/racai_ssla", "eval/styles")
_SENTENCE_TEXT = re.compile(r"^# text = (.*)", re.MULTILINE)


def convert(data: str = "", text: str = "", base: Path = Path()) -> None:
    """Fill output/data. The folders `data` and `text`, if given, are relative to `base`."""
    OUTPUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=OUTPUT) as scratch:
        draft = Path(scratch, DATA.name)
        if data:
            source = _from_folder(_existing(base, data), draft)
        elif any(path.exists() for path in listed_assets()):
            source = _from_assets(draft)
        else:
            source = _from_sample(draft)
        if text:
            source += f", with the text in {_replace_text(_existing(base, text), draft)}"
        elif not any((draft / TEXT).glob("*.txt.xz")):
            sentences = _SENTENCE_TEXT.findall(_read(draft / TREEBANK["train"]))
            _write(draft / TEXT / "treebank.txt.xz", "\n".join(sentences))
        (draft / SOURCE_FILE).write_text(source, encoding="utf-8")
        shutil.rmtree(DATA, ignore_errors=True)
        draft.rename(DATA)
    print(SAMPLE_NOTICE if is_sample(source) else f"The data is {source}.")


def _from_folder(folder: Path, draft: Path) -> str:
    for name in _LOCAL_FOLDERS:
        for path in (folder / name).rglob("*.*"):
            target = draft / path.relative_to(folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    # The readers expect these compressed.
    for name in (*TREEBANK.values(), MEDICAL_TREEBANK, TRANSCRIPTIONS):
        if (plain := draft / name.removesuffix(".xz")).is_file():
            _write(draft / name, _read(plain))
            plain.unlink()
    for plain in list((draft / TEXT).glob("*.txt")):
        _write(plain.with_suffix(".txt.xz"), _read(plain))
        plain.unlink()
    for name in TREEBANK.values():
        if not (draft / name).is_file():
            raise UserError(f"{folder} has no {name}; docs/training.md gives the layout")
    return f"the folder {folder}"


def _from_assets(draft: Path) -> str:
    check_assets()
    for name in (*TREEBANK.values(), MEDICAL_TREEBANK):
        _write(draft / name, _read(ASSETS / Path(name).stem))
    # The published training split shares a sentence with the other two.
    held_out = {
        sentence
        for split in ("dev", "test")
        for sentence in _SENTENCE_TEXT.findall(_read(draft / TREEBANK[split]))
    }
    blocks = _read(draft / TREEBANK["train"]).split("\n\n")
    kept = (block for block in blocks if held_out.isdisjoint(_SENTENCE_TEXT.findall(block)))
    _write(draft / TREEBANK["train"], "\n\n".join(kept))
    _write(draft / TRANSCRIPTIONS, _read(ASSETS / "recoapy_ro_clean.csv").replace(",", "\t"))
    return "the fetched assets"


def _from_sample(draft: Path) -> str:
    if (before := source_of(DATA)) and not is_sample(before):
        raise UserError(
            f"{OUTPUT} was made from {before}, and the sample would replace its models; "
            "give --vars.data again, or move that folder away"
        )
    for split, name in TREEBANK.items():
        _write(draft / name, _read(SAMPLE / f"{split}.conllu"))
    return SAMPLE_SOURCE


def _replace_text(folder: Path, draft: Path) -> Path:
    shutil.rmtree(draft / TEXT, ignore_errors=True)
    for path in sorted(folder.rglob("*")):
        name = "_".join(path.relative_to(folder).parts).removesuffix(".xz")
        if name.lower().endswith(".txt") and (content := _read(path)).strip():
            _write(draft / TEXT / f"{name[:-4]}.txt.xz", content, mode="at")
    if not (draft / TEXT).exists():
        raise UserError(f"{folder} holds no text in a .txt or .txt.xz file")
    return folder


def _existing(base: Path, name: str) -> Path:
    folder = (base / Path(name).expanduser()).resolve()
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder")
    return folder


def _read(path: Path) -> str:
    if path.suffix != ".xz":
        return standardize(re.sub(r"\r\n?", "\n", read_text(None, path)))
    try:
        with lzma.open(path, "rt", encoding="utf-8-sig") as stream:
            return standardize(stream.read())
    except (EOFError, lzma.LZMAError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not xz-compressed UTF-8: {error}") from error


def _write(path: Path, content: str, *, mode: Literal["wt", "at"] = "wt") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with lzma.open(path, mode, preset=0, encoding="utf-8", newline="\n") as stream:
        stream.write(content if content.endswith("\n") else f"{content}\n")


if __name__ == "__main__":
    run_step(convert)
