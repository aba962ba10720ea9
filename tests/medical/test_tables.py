import csv
import io
import zipfile

import numpy as np
import openpyxl
import pytest

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables import read_table
from spacy_ro_components.medical.tables.writing import table_bytes
from spacy_ro_components.medical.values import CATEGORY, kind_of, read_numbers

HEADER = ["id", "observație", "răspuns"]
NOTES = ["greață, vărsături", "tuse; febră", "amețeli"]
CLEAN = 'id,observație,răspuns\n1,"greață, vărsături",2.5\n2,tuse; febră,4\n3,amețeli,\n'
ROMANIAN = 'id;observaţie;răspuns\r\n1;greaţă, vărsături;2,5\r\n2;"tuse; febră";4\r\n3;ameţeli;\r\n'


def table_of(tmp_path, content, name="t.csv", **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(tmp_path / name, **options)


def assert_clean(table):
    assert (table.header, table.column(table.index("OBSERVATIE"))) == (HEADER, NOTES)
    np.testing.assert_equal(read_numbers(table, 2, "number"), [2.5, 4, np.nan])


@pytest.mark.parametrize("expected", [[], ["raspuns"]])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n,-,(1-5)\n", 1),
        ROMANIAN.encode("cp1250"),
        CLEAN.translate({ord(char): ord(char) + 0xFEE0 for char in "abeinrstu1245"}),
        f"sep=;\r\n{ROMANIAN}",
        f"Registru, cabinet 2, 2024\n\n{ROMANIAN}\n\n",
        f"Registru;;\nData:;1.02.2024;\n;;\n{ROMANIAN};;\nTotal;;6,5\n",
        ROMANIAN.replace("\r\n", ";;\r\n;;;;\r\n"),
        ROMANIAN.replace(";", "\t").replace("tuse\t", "tuse;").encode("utf-16"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content, expected):
    assert_clean(table_of(tmp_path, content, expected=expected))


def test_workbook_with_a_cover_and_a_title(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Cabinet medical"])
    sheet = book.create_sheet("Date")
    for row in [
        ["Registru"],
        [],
        HEADER,
        [1, NOTES[0], "2,5"],
        [],
        [2, NOTES[1], 4.0],
        [3, NOTES[2]],
    ]:
        sheet.append([None, *row])
    book.save(tmp_path / "t.xlsx")
    assert_clean(read_table(tmp_path / "t.xlsx"))
    book.copy_worksheet(sheet)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(DataError, match="Date, Date Copy; choose one"):
        read_table(tmp_path / "t.xlsx")
    assert_clean(read_table(tmp_path / "t.xlsx", sheet="date"))


def test_a_last_row_that_is_data_is_kept(tmp_path):
    for content in (
        "a,b,c,d\nmedie,1,1,1\nmedie,2,2,2",
        "a,b,c,d\ntuse seacă,1,1,1\nicter franc,,,",
    ):
        assert len(table_of(tmp_path, content).rows) == 2


def test_one_column_keeps_its_commas(tmp_path):
    table = table_of(tmp_path, "text\ntuse, febră\ngreață, icter\n", expected=["text"])
    assert table.column(0) == ["tuse, febră", "greață, icter"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "", "is empty"),
        ("t.csv", "a,b\n,\n", "is empty"),
        ("t.csv", 'a,b\n1,2\n3,"x\n5,6\n', "row 3: a quotation mark"),
        ("t.csv", "a,b\n1,2\n3,4\n5,x,y\n", "row 4, has more cells"),
        ("t.csv", b"\0\1\2\3\xff", "not plain text"),
        ("t.jsonl", '{"a": 1}\n{"a"\n', "line 2, is not JSON"),
        ("t.jsonl", '[{"a": 1}]', "one object a line: it is an array"),
        ("t.xlsx", "a,b\n1,2\n", "not an XLSX"),
        ("t.xls", "", "save it as XLSX"),
    ],
)
def test_a_bad_table_is_refused_by_its_cause(tmp_path, name, content, message):
    with pytest.raises(DataError, match=message):
        table_of(tmp_path, content, name)


def test_a_table_in_a_markdown_fence_is_refused(tmp_path):
    with pytest.raises(DataError, match="row 2, is a Markdown fence"):
        table_of(tmp_path, f"Tabelul:\n```csv\n{CLEAN}```\n")


def column(tmp_path, *cells, separator=";"):
    table = table_of(
        tmp_path, "".join(f"{cell}{separator}x{at}\n" for at, cell in enumerate(["a", *cells]))
    )
    return read_numbers(table, 0, kind_of(cells)).tolist()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["Da", "NU", "adevărat", "F", "TRUE", "0"], [1, 0, 1, 0, 1, 0]),
        (["M", "F", "bărbat", "Feminin"], [1, 0, 1, 0]),
        (["Dezacord total", "Nici acord, nici dezacord", "De acord"], [1, 3, 4]),
        (["niciodată", "Deseori", "rareori"], [1, 4, 2]),
        (["scăzut", "mediu", "ridicat"], [1, 2, 3]),
        (["1 - deloc", "4", "mult (5)", "34 ani"], [1, 4, 5, 34]),
        (["1.234,5", "1.200", "2,5", "1 000"], [1234.5, 1200, 2.5, 1000]),
        (["1,234", "7"], [1.234, 7]),
        (["Da.", "nu", "ＮＵ", "d\u00ada"], [1, 0, 0, 1]),
    ],
)
def test_answers_as_numbers(tmp_path, cells, values):
    assert column(tmp_path, *cells) == values


def test_doubtful_numbers_are_refused(tmp_path):
    with pytest.raises(DataError, match=r'row 2, column "a": "1\.234" may have thousands'):
        column(tmp_path, "1.234", "7")
    assert column(tmp_path, "1.234", "7", separator=",") == [1.234, 7]
    with pytest.raises(DataError, match=r'row 6.*"trei" is not a number'):
        column(tmp_path, "1", "2", "3", "4", "trei")
    assert kind_of(["urban", "rural"]) == CATEGORY
    assert kind_of(["1, 3", "2 4", "1"]) == CATEGORY


def test_text_never_becomes_a_formula():
    row = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "a;=1+1", "\t=1", "bell\a", "<r><b</r>", -2.5]
    cells = next(openpyxl.load_workbook(io.BytesIO(table_bytes([row], ".xlsx"))).active.rows)
    assert [cell.data_type for cell in cells] == ["s"] * 9 + ["n"]
    assert (cells[0].value, cells[8].value) == ("=1+1", "<r><b</r>")
    for separator in ",;\t":
        text = io.StringIO(table_bytes([row], ".csv").decode("utf-8-sig"))
        cells = next(csv.reader(text, delimiter=separator))
        assert all(cell == "-2.5" or cell.strip()[:1] not in list("=+-@") for cell in cells)


def test_a_text_is_not_cut_to_fit_a_workbook():
    with pytest.raises(DataError, match=r"row 2 .* write a CSV"):
        table_bytes([["a"], ["x" * 40_000]], ".xlsx")


def workbook(rows_xml):
    """A workbook with this in place of its second row."""
    book, changed = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["a", "b"])
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</row>", f"</row>{rows_xml}".encode()))
    return changed.getvalue()


def cell(place, text="x"):
    row = place.lstrip("ABDFX")
    return f'<row r="{row}"><c r="{place}" t="inlineStr"><is><t>{text}</t></is></c></row>'


def test_a_carriage_return_in_a_workbook(tmp_path):
    table = table_of(tmp_path, workbook(cell("A2", "tuse_x000D_\nicter")), "t.xlsx")
    assert table.rows == [["tuse\r\nicter", ""]]


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("t.csv", lambda: "a,b\n" + "\n" * 2_000_000, "2,000,000 lines"),
        ("t.csv", lambda: "a," * 2_001, "2,000 columns"),
        ("t.csv", lambda: "a," * 1_999 + "\n1,1" * 10_001, "20,000,000 cells"),
        ("t.csv", lambda: "a,b\n1," + "x" * 1_000_001, "row 2, is over .* characters a cell"),
        ("t.jsonl", lambda: "".join(f'{{"k{at}": null}}\n' for at in range(2_001)), "columns"),
        ("t.jsonl", lambda: "[" * 100_000, "line 1, is not JSON"),
        ("t.xlsx", lambda: workbook(cell("XFD2")), "2,000 columns"),
        ("t.xlsx", lambda: workbook("".join(cell(f"XFD{at}") for at in range(2, 1300))), "cells"),
        ("t.xlsx", lambda: workbook(cell("A999999999999")), "2,000,000 rows"),
        ("t.xlsx", lambda: workbook('<row><c t="s"><v>9</v></c></row>'), "not an XLSX"),
    ],
)
def test_limits(tmp_path, name, make, message):
    with pytest.raises(DataError, match=message):
        table_of(tmp_path, make(), name)


def test_a_workbook_is_measured_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = 200_000_001
    with pytest.raises(DataError, match="unpacked, is over the limit of 200 MB"):
        read_table(tmp_path / "t.xlsx")
