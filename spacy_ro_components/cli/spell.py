"""ro-nlp spell."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.marked_up import FormatOption, declare_utf8, read_marked_up
from spacy_ro_components.cli.reading import FileOption, TextArgument, read_text
from spacy_ro_components.cli.writing import OutputOption, text_output
from spacy_ro_components.files import files_in
from spacy_ro_components.linguistics.markup import extract_prose
from spacy_ro_components.linguistics.prose import Prose, tidy
from spacy_ro_components.models.spelling.findings import Misspelling, apply_corrections
from spacy_ro_components.models.spelling.options import THRESHOLD, Language, Options

_MAX_WORDS_BYTES = 20_000_000


def spell(
    text: TextArgument = None,
    file: FileOption = None,
    output: OutputOption = None,
    correct: Annotated[
        bool, typer.Option("--correct", help="Write the text, with its sure mistakes corrected.")
    ] = False,
    threshold: Annotated[
        float | None,
        typer.Option(help=f"The probability above which --correct acts.  [default: {THRESHOLD}]"),
    ] = None,
    language: Annotated[
        Language, typer.Option(help="auto tells the language of each line.")
    ] = Language.AUTO,
    ignore_diacritics: Annotated[
        bool, typer.Option("--ignore-diacritics", help="Missing diacritics are no mistake.")
    ] = False,
    words: Annotated[
        Path | None, typer.Option(help="A file of your own words, which are right.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="List the mistakes as JSON, one to a line.")
    ] = False,
    text_format: FormatOption = None,
    model: Annotated[
        Path | None, typer.Option(help="Use the ro_spellcheck of this trained pipeline.")
    ] = None,
) -> None:
    """List misspelt words in Romanian or English, with suggestions, or correct them."""
    from spacy_ro_components.models.spelling.checker import Spellchecker

    if correct and as_json:
        raise UserError("give either --correct or --json, not both")
    if threshold is not None and not correct:
        raise UserError("--threshold goes with --correct")
    try:
        options = Options(
            language=language,
            diacritics=not ignore_diacritics,
            threshold=THRESHOLD if threshold is None else threshold,
            words=_read_words(words) if words else (),
        )
    except ValueError as error:
        raise UserError(str(error)) from error
    with text_output(output, source=[file, words, *files_in(model)]) as write:
        text_format, blocks = read_marked_up(text, file, text_format)
        checker = Spellchecker.load(model)
        line = 1
        for source in blocks:
            prose = extract_prose(source, text_format)
            if correct:
                found = _in_source(checker.corrections(prose.text, options), prose)
                # A word with a tag or an entity inside it is left as it is.
                whole = (each for each in found if source[each.start : each.end] == each.text)
                write(declare_utf8(apply_corrections(source, whole), text_format))
            else:
                found = _in_source(checker.check(prose.text, options), prose)
                lines = re.sub(r"\r(?!\n)", "\n", source)
                write("".join(_report(lines, found, line, as_json=as_json)))
                line += lines.count("\n")


def _read_words(path: Path) -> list[str]:
    return re.findall(r'[^\s,;"]+', read_text(None, path, max_bytes=_MAX_WORDS_BYTES))


def _in_source(misspellings: Iterable[Misspelling], prose: Prose) -> Iterator[Misspelling]:
    for found in misspellings:
        start, end = prose.source_span(found.start, found.end)
        yield found._replace(start=start, end=end)


def _report(
    source: str, misspellings: Iterable[Misspelling], line: int, *, as_json: bool
) -> Iterator[str]:
    done = line_start = 0
    for start, _, written, suggestions, probability in misspellings:
        line += source.count("\n", done, start)
        line_start = max(line_start, source.rfind("\n", done, start) + 1)
        column, done = start - line_start + 1, start
        text = " ".join(tidy(written).text.split())
        if as_json:
            found = {"line": line, "column": column, "text": text, "suggestions": suggestions}
            yield (
                json.dumps(found | {"probability": round(probability, 3)}, ensure_ascii=False)
                + "\n"
            )
        else:
            yield f"{line}:{column}\t{text}\t{', '.join(suggestions)}\t{probability:.2f}\n"
