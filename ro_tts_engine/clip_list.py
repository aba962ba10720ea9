"""The name and the text of each clip in a list such as LJSpeech's metadata.csv.

`salut|Bună ziua!` gives ("salut", "Bună ziua!"), and so does `Ana;salut.wav;1,2;"Bună ziua!"`.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile, zip_longest

from spacy_ro_components.linguistics.letters import plain, strip_diacritics

_SEPARATORS = "|\t;,"
_MOST_COLUMNS = 50
_TEXT_HEADINGS = {"text", "sentence", "transcript", "transcription"}
_TEXT_HEADINGS |= {"textul", "propozitie", "propozitia", "fraza", "transcriere"}
_HEADINGS = {"id", "audio", "audio_file", "clip", "file", "file_name", "filename", "name", "path"}
_HEADINGS |= {"wav", "fisier", "nume"} | _TEXT_HEADINGS
# A path, a number or a code.
_LABEL = re.compile(r"(?=\S*[\d_/])\S*|(?:[/~]|\w:[\\/]).*|.*\.[A-Za-z]\w{2,3}")
_WORD = re.compile(r"[^\W\d_]+")

IsClip = Callable[[str], object]


def parse_list(text: str, is_clip: IsClip) -> list[tuple[str, str]]:
    """`is_clip` knows the recordings' names, and so finds the separator and their column."""
    lines = [_unquoted(line.strip(" ")) for line in plain(text).splitlines()]
    separator = max(
        _SEPARATORS, key=lambda each: sum(_has_clip(line, each, is_clip) for line in lines)
    )
    records = list(_records(lines, separator, is_clip))
    top = takewhile(lambda record: not _has_clip(record, separator, is_clip), records)
    header: list[str] = []
    for place, record in enumerate(top):
        headings = [strip_diacritics(cell.lower()) for cell in _cells(record, separator)]
        if _HEADINGS.intersection(headings):
            header, first = headings, place + 1
    rows = [_row(record, separator, len(header)) for record in records[first if header else 0 :]]
    columns: list[Sequence[str]] = list(zip_longest(*rows, fillvalue=""))
    if not columns:
        return []
    clips = [sum(1 for cell in column if cell and is_clip(cell)) for column in columns]
    headed = [each for each, title in zip(columns, header, strict=False) if title in _TEXT_HEADINGS]
    names = columns.pop(clips.index(max(clips)))
    texts = _texts(headed or columns, columns) if columns else [""] * len(names)
    found = list(zip(names, texts, strict=True))
    titles = takewhile(lambda row: not (row[1] or is_clip(row[0])), found)
    return found[len(list(titles)) :]


def _texts(candidates: list[Sequence[str]], columns: list[Sequence[str]]) -> list[str]:
    """The wordiest column; but LJSpeech's last says the same with its numbers in words."""
    wordiest = max(candidates, key=lambda column: sum(map(_wordiness, set(column))))
    versions = [column for column in columns if _say_the_same(column, wordiest)]
    return [max(cells, key=len) for cells in zip(wordiest, *versions, strict=True)]


def _wordiness(cell: str) -> int:
    """A speaker's name counts for one word, however long it is."""
    if not cell or _LABEL.fullmatch(cell):
        return 0
    return 1 + sum(map(str.islower, _WORD.findall(cell))) + (cell[-1] in ".?!")


def _say_the_same(first: Sequence[str], second: Sequence[str]) -> bool:
    votes = Counter[bool]()
    for pair in zip(first, second, strict=True):
        if all(map(_wordiness, pair)):
            ours, theirs = (set(_WORD.findall(cell.lower())) for cell in pair)
            votes[2 * len(ours & theirs) > min(len(ours), len(theirs))] += 1
    return votes[True] > votes[False]


def _records(lines: Sequence[str], separator: str, is_clip: IsClip) -> Iterator[str]:
    """Lines that were wrapped, or broken inside a quoted cell, are joined. Comments are dropped."""
    parts: list[str] = []
    for above, line in pairwise(["", *lines]):
        is_row = _has_clip(line, separator, is_clip)
        if not is_row and (line.startswith(("#", "```")) or not line.strip(_SEPARATORS + ' "')):
            continue
        closes_quote = above.count('"') % 2 and line.count('"') % 2 and separator != "|"
        if parts and (is_row or not above or (separator in line and not closes_quote)):
            yield " ".join(parts)
            parts = []
        parts.append(line)
    if parts:
        yield " ".join(parts)


def _unquoted(line: str) -> str:
    """A spreadsheet takes `id|text` for one cell, and quotes it whole if it has a comma."""
    cell = re.fullmatch(r'"([^"|]+\|.*)"[,;]*', line)
    return cell[1].replace('""', '"') if cell else line


def _has_clip(line: str, separator: str, is_clip: IsClip) -> bool:
    cells = line.split(separator, _MOST_COLUMNS)[:_MOST_COLUMNS]
    return any(is_clip(cell.strip().strip('"')) for cell in cells)


def _row(record: str, separator: str, headings: int) -> list[str]:
    cells = _cells(record, separator)
    if separator in ",;" and len(cells) != headings:
        # Where prose was not quoted, its commas are those before a space or inside a number.
        fields = _split(record, separator, padded=False)
        columns = [[field] for field in fields[:2]]
        for before, field in pairwise(fields[1:]):
            if field[:1] == " " or (field and (before[-1:] + field[0]).isdigit()):
                columns[-1].append(field)
            else:
                columns.append([field])
        cells = [" ".join(separator.join(parts).split()) for parts in columns]
    return cells[:_MOST_COLUMNS]


def _cells(record: str, separator: str) -> list[str]:
    return [" ".join(cell.split()) for cell in _split(record, separator, padded=True)]


def _split(record: str, separator: str, *, padded: bool) -> list[str]:
    try:
        return next(csv.reader([record], delimiter=separator, skipinitialspace=padded, strict=True))
    except csv.Error:  # LJSpeech's own quotation marks are part of the text.
        return record.split(separator)
