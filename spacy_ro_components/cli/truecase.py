"""ro-nlp truecase."""

import re
from pathlib import Path
from typing import Annotated

import typer

from spacy_ro_components.cli.marked_up import FormatOption, declare_utf8, read_marked_up
from spacy_ro_components.cli.reading import FileOption, TextArgument
from spacy_ro_components.cli.writing import OutputOption, text_output
from spacy_ro_components.files import files_in
from spacy_ro_components.linguistics.edited import substitutions
from spacy_ro_components.linguistics.letters import compose
from spacy_ro_components.linguistics.markup import Format, extract_prose

_UNFINISHED_CUE = re.compile(r"(?<=[\w,])\s+(?=\w)")


def truecase(
    text: TextArgument = None,
    file: FileOption = None,
    output: OutputOption = None,
    text_format: FormatOption = None,
    model: Annotated[
        Path | None, typer.Option(help="Use the ro_truecaser of this trained pipeline.")
    ] = None,
) -> None:
    """Restore the capitals of lower-case or all-capitals text, and change nothing else."""
    from spacy_ro_components.models.truecasing.truecaser import Truecaser

    with text_output(output, source=[file, *files_in(model)]) as write:
        text_format, blocks = read_marked_up(text, file, text_format)
        truecaser = Truecaser.load(model)
        for source in map(compose, blocks):
            prose = extract_prose(source, text_format)
            if text_format in (Format.SRT, Format.VTT) and "." in prose.text:
                prose = prose.edited(substitutions(_UNFINISHED_CUE, lambda _: " ", prose.text))
            write(declare_utf8(prose.rewritten(truecaser.restore([prose.text])[0]), text_format))
