"""ro-tts normalize and ro-tts phonemize: what would be said, one line out for each line in."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ro_tts_engine.cli.options import LexiconOption
from ro_tts_engine.speech import SpeechError
from ro_tts_engine.text_limits import check_runs
from ro_tts_engine.unspoken import Unspoken, describe, find_unspoken
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.reading import FileOption, TextArgument, read_blocks
from spacy_ro_components.cli.writing import OutputOption, text_output
from spacy_ro_components.cores import USEFUL_THREADS
from spacy_ro_components.linguistics.pronouncing.user_lexicon import LexiconError, read_lexicon


class Notation(StrEnum):
    IPA = "ipa"
    STRESS = "stress"
    SYLLABLES = "syllables"


def normalize(
    text: TextArgument = None, file: FileOption = None, output: OutputOption = None
) -> None:
    """Write the text in words, as it is read."""
    _transcribe(text, file, output)


def phonemize(
    text: TextArgument = None,
    file: FileOption = None,
    output: OutputOption = None,
    notation: Annotated[
        Notation, typer.Option("--as", help="Phonemes, or letters with stress or in syllables.")
    ] = Notation.IPA,
    lexicon: LexiconOption = None,
) -> None:
    """Write how the text is pronounced."""
    _transcribe(text, file, output, notation, lexicon)


def _transcribe(
    text: str | None,
    file: Path | None,
    output: Path | None,
    notation: Notation | None = None,
    lexicon: Path | None = None,
) -> None:
    try:
        with text_output(output, source=[file, lexicon]) as write:
            for line in _lines(read_blocks(text, file), notation, lexicon):
                write(line + "\n")
    except (LexiconError, SpeechError) as error:
        raise UserError(str(error)) from error


def _lines(blocks: Iterator[str], notation: Notation | None, path: Path | None) -> Iterator[str]:
    lexicon, nlp = read_lexicon(path) if path else None, None
    unspoken: dict[str, Unspoken] = {}
    for block in filter(None, blocks):
        check_runs(block)  # Before spaCy is imported, so that a refusal comes at once.
        from ro_tts_engine.frontend import PROSODIC, load_pipeline
        from ro_tts_engine.transcript import NOTATIONS, spoken_lines, written_lines

        unused = PROSODIC if notation else [*PROSODIC, "ro_pronouncer"]
        nlp = nlp or load_pipeline(without=unused, lexicon=lexicon)
        if notation:
            yield from written_lines(nlp, block, NOTATIONS[notation], threads=USEFUL_THREADS)
        else:
            yield from spoken_lines(nlp, block, threads=USEFUL_THREADS)
        found = find_unspoken(block, lexicon.readings if lexicon else ())
        unspoken |= {each.text: each for each in found}
    if nlp is None:
        raise UserError("the text is empty")
    if unspoken:
        print(f"ro-tts: {describe(unspoken.values())}", file=sys.stderr)
