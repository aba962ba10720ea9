import io
import sys
import unicodedata
import zipfile
import zlib

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfgen.canvas import Canvas

from ro_tts_engine.documents.chapters import chapters
from ro_tts_engine.documents.document import DocumentError
from ro_tts_engine.documents.reading import Markup, read_document


def read(data, name, **options):
    return read_document(data.encode() if isinstance(data, str) else data, name, **options)


def paragraphs(data, name):
    return read(data, name).text.split("\n\n")


def titles(data, name):
    document = read(data, name)
    found = chapters(document)
    assert "".join(chapter.document.text for chapter in found) == document.text
    return [chapter.title for chapter in found]


def packed(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def page(body):
    return (
        '<?xml version="1.0" encoding="utf-8"?><html xmlns="http://www.w3.org/1999/xhtml" '
        f'xmlns:epub="http://www.idpf.org/2007/ops"><head><title/></head><body>{body}</body></html>'
    )


def epub(parts, spine, others=None):
    items = "".join(
        f'<item id="{name}" href="{name.replace(" ", "%20")}" properties="{name.split(".")[0]}"/>'
        for name in parts
    )
    references = "".join(f'<itemref idref="{name}"/>' for name in spine)
    return packed(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="B/book.opf"/></container>',
            "B/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{references}</spine></package>",
            **{f"B/{name}": content for name, content in parts.items()},
            **(others or {}),
        }
    )


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def pdf(pages, bookmarks=(), **options):
    """Each line is (left, baseline, size, text)."""
    canvas = Canvas(data := io.BytesIO(), **options)
    for number, lines in enumerate(pages):
        for left, baseline, size, text in lines:
            canvas.setFont("Courier", size)
            canvas.drawString(left, baseline, text)
        if number < len(bookmarks):
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(bookmarks[number], str(number))
        canvas.showPage()
    canvas.save()
    return data.getvalue()


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<title>x</title><style>p{}</style><p>U<b>na</b>&nbsp;\n&amp; ță<!-- x -->", ["Una & ță"]),
        ("<nav>x</nav><p hidden>x<p style='display: none'>x<p>Da<script>x</script>", ["Da"]),
        ("<header>x</header><main><p>Da</main><footer>x</footer>", ["Da"]),
        ("<!-- <main> --><p>Da", ["Da"]),
        ("<p>Un vers<br>alt vers<br><br>O stro&shy;fă", ["Un vers\nalt vers", "O strofă"]),
        ("<ol start=3><li>a<li><p>b<p>c</ol><ul><li>d</ul>", ["3. a", "4. b", "c", "• d"]),
        ("<table><tr><th>a<th>b<tr><td>1<td>2</table>", ["a\tb", "1\t2"]),
        ("10<sup>3</sup><sup><a href='#n'>1</a></sup> <a href='#c'>5</a>", ["10³ 5"]),
        ("Da<a href='#n'><sup>2</sup></a><span epub:type='pagebreak'>7</span>.", ["Da."]),
        ("<pre>un\nvers</pre><pre><code>x = 1</code></pre>", ["un\nvers"]),
        ("<div>" * 3000 + "Adânc", ["Adânc"]),
        ("<script>'<main>'</script><h1>Titlu</h1><p>Da", ["Titlu", "Da"]),
        ("<form>Unu</form><section hidden=until-found>Doi</section>", ["Unu", "Doi"]),
    ],
    ids=range(13),
)
def test_html(markup, expected):
    assert paragraphs(markup, "a.html") == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_markdown_as_people_save_it(encoding):
    source = (
        "---\ntitle: x\n---\n# Ţara {#id}\n\n"
        "*Un* **[drum](http://x.ro)**[^1] ![x](x.png)\n`lung`.\n\n"
        "```py\nx = 1\n```\n\n    Retras.\n\n> Citat\n\n- [x] gata\n\n***\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |\n\n[^1]: O notă.\n"
    )
    found = paragraphs(source.replace("\n", "\r\n").encode(encoding), "a.md")
    assert [" ".join(each.split()) for each in found] == [
        *("Ţara", "Un drum lung.", "Retras.", "Citat", "• gata", "a b", "1 2", "1. O notă.")
    ]


def test_markdown_keeps_what_is_deep_and_what_follows_it():
    source = "".join(f"{'  ' * level}- {level}\n" for level in range(30)) + "\nGata."
    assert paragraphs(source, "a.md") == [*(f"• {level}" for level in range(30)), "Gata."]


@pytest.mark.parametrize("habit", [("\n", "\r"), (" ", "\xa0"), ("i", "i\xad"), (" ", "\u200b ")])
@pytest.mark.parametrize(
    ("name", "source"),
    [("a.md", "# Unu {#a}\n- Da.\n\n# Doi\nNu."), ("a.txt", "Capitolul 1\nDa.\n \n Epilog\nNu.")],
)
def test_typing_habits_do_not_hide_the_chapters(name, source, habit):
    found = titles(source, name)
    assert len(found) == 2 and titles(source.replace(*habit), name) == found


def test_the_times_of_subtitles_are_not_read():
    source = "1\n00:00:01,000 --> 00:00:02,000\n<i>Bună</i>\nziua!\n"
    assert read(source, "a.srt").text.strip() == "Bună ziua!"


def test_the_format_is_told_or_given():
    assert read("<p>Da</p>", "the input").text == "Da"
    assert read("*Da*", "the input").text == "*Da*"
    assert read("*Da*", "the input", markup=Markup.MARKDOWN).text == "Da"
    assert read(page("Da"), "a.xhtml").text == read(page("Da"), "the input").text == "Da"
    assert read('<?xml version="1.0"?><speak>Da</speak>', "a.txt").is_ssml


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "# Carte\n## Unu\nDa.\n### Sub\nDa.\n## Doi\nDa.", ["Unu", "Doi"]),
        ("a.md", "Cuvânt înainte.\n# Unu\nDa.\n# Doi\nDa.\n# Sfârșit", ["", "Unu", "Doi"]),
        ("a.md", "# Partea I\n## A\nDa.\n## B\nDa.\n# Partea a II-a\n## C\nDa.", ["A", "B", "C"]),
        ("a.txt", "Da.\n\nNu.", [""]),
        (
            "a.txt",
            "CAPITOLUL ÎNTÂI\r\nDa.\r\nCapitolul al II-lea: Drumul\r\n\r\nNu.\r\n\r\nEpilog\r\nDa.",
            ["CAPITOLUL ÎNTÂI", "Capitolul al II-lea: Drumul", "Epilog"],
        ),
        ("a.txt", "Da.\n\nCapitolul 3 arată că\nnu. Vezi și\nCapitolul 4\ndin carte.", [""]),
        ("a.txt", "I\n\nDa.\n\nII\n\nNu.", ["I", "II"]),
        ("a.txt", "Da.\n\n17\n\nNu.\n\n18\n\nDa.", [""]),
        ("a.html", "<p><b>Cap. 1</b><p>Da.<p><b>Cap. 2</b><p>Nu.", ["Cap. 1", "Cap. 2"]),
    ],
    ids=range(9),
)
def test_chapters(name, source, expected):
    assert titles(source, name) == expected
    assert len(titles(unicodedata.normalize("NFD", source), name)) == len(expected)


PARTS = {
    "z 1.xhtml": page("<p>Prima.</p>"),
    "a.xhtml": page('<p>Urmare.</p><p id="b">A doua.</p>'),
}
NAV = page(
    '<h1>Cuprins</h1><nav epub:type="toc"><ol><li><a href="z%201.xhtml">Unu</a></li>'
    '<li><a href="a.xhtml#b">Doi</a></li></ol></nav>'
)
NCX = """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>
<navPoint><navLabel><text>Unu</text></navLabel><content src="z%201.xhtml"/></navPoint>
<navPoint><navLabel><text>Doi</text></navLabel><content src="a.xhtml#b"/></navPoint>
</navMap></ncx>"""


@pytest.mark.parametrize("contents", [{"nav.xhtml": NAV}, {"nav.xhtml": "<", "toc.ncx": NCX}])
def test_an_epub_follows_its_spine_and_its_contents(contents):
    book = epub(PARTS | contents, ["nav.xhtml", *PARTS])
    found = [(title, part.text.strip()) for title, part in chapters(read(book, "the input"))]
    assert found == [("Unu", "Prima.\n\nUrmare."), ("Doi", "A doua.")]


def test_an_epub_with_no_contents_or_headings_is_divided_as_its_files_are():
    assert titles(epub(PARTS, PARTS), "a.epub") == ["", ""]


@pytest.mark.parametrize("stored", ["Țară.xhtml", "T\u0326ARA\u0306.xhtml"])
def test_an_epub_finds_its_parts_however_their_names_were_packed(stored):
    # Under an ASCII name, zipfile does not mark it as UTF-8, and nor does the zip program.
    blank = "#" * len(stored.encode())
    with zipfile.ZipFile(io.BytesIO(epub({"Țară.xhtml": page("Da.")}, ["Țară.xhtml"]))) as book:
        members = {name.replace("Țară.xhtml", blank): book.read(name) for name in book.namelist()}
    assert read(packed(members).replace(blank.encode(), stored.encode()), "a.epub").text == "Da."


def word_file(body, links=""):
    link = '<r Type="x/officeDocument" Target="./word/document.xml"/>'
    return packed({"_rels/.rels": f"<r>{links}{link}</r>", "word/document.xml": f"<d>{body}</d>"})


def test_a_comment_among_a_docx_files_links_is_passed_over():
    assert read(word_file("<p><r><t>Da.</t></r></p>", "<!-- x --><?a b?>"), "a.docx").text == "Da."


def test_docx():
    document = docx.Document()
    document.styles.add_style("toc 1", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
    document.sections[0].header.paragraphs[0].text = "Antet"
    document.add_paragraph("Unu\t3", "toc 1")
    document.add_heading("Unu")
    paragraph = document.add_paragraph("Are 10")
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run("ascuns").font.hidden = True
    for change in (
        "<w:del {}><w:r><w:tab/><w:delText>pere</w:delText></w:r></w:del>",
        "<w:r {}><w:instrText>PAGE</w:instrText></w:r>",
        '<w:ins {}><w:r><w:t xml:space="preserve"> mere.</w:t></w:r></w:ins>',
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    document.add_heading("Doi")
    document.add_table(1, 1).cell(0, 0).text = "Țară"
    assert paragraphs(saved(document), "a.docx") == ["Unu", "Are 10³ mere.", "Doi", "Țară"]
    assert titles(saved(document), "a.docx") == ["Unu", "Doi"]


def test_a_pdf_loses_its_margins_and_regains_its_paragraphs():
    bodies = [
        [
            (72, 700, 18, "Plecarea"),
            (90, 670, 10, "Era o zi de toamna lunga si foarte fru-"),
            (72, 658, 10, "moasa, iar drumul ducea drept acolo intr-"),
            (72, 646, 10, "un sat mic de munte, la casa cea veche a lui"),
        ],
        [
            (72, 700, 10, "Ion, care ne astepta de mult timp la poarta."),
            (90, 688, 10, "Am intrat."),
            (90, 676, 10, "Era cald."),
        ],
        [(72, 700, 18, "Sosirea"), (90, 670, 10, "Am ajuns.")],
    ]
    pages = [
        [(72, 780, 9, f"Cartea mea, 2020 | {number}"), *body, (300, 40, 9, f"- {number} -")]
        for number, body in enumerate(bodies, 7)
    ]
    assert paragraphs(pdf(pages), "a.pdf") == [
        "Plecarea",
        "Era o zi de toamna lunga si foarte frumoasa, iar drumul ducea drept acolo intr-un sat mic "
        "de munte, la casa cea veche a lui Ion, care ne astepta de mult timp la poarta.",
        *("Am intrat.", "Era cald.", "Sosirea", "Am ajuns."),
    ]
    assert titles(pdf(pages), "a.pdf") == ["Plecarea", "Sosirea"]


def test_a_pdf_from_tex_gets_its_accents_back():
    lines = [(72, 700, 10, "Romˆania ¸si sus¸tine ¸tinta.")]
    assert read(pdf([lines]), "a.pdf").text == "România şi susţine ţinta."


def test_a_pdf_with_text_at_infinity_is_still_read():
    book = pdf([[(72, 700, 10, "Da."), (72, 600, 11, "Nu.")]], pageCompression=0)
    huge = b"3" + b"0" * 38 + b".0"
    book = book.replace(b"1 0 0 1 72 600", b"1 0 %s %s 72 600" % (huge, huge))
    assert "Da." in read(book, "a.pdf").text


def test_a_pdf_is_divided_by_its_bookmarks():
    book = pdf([[(72, 700, 10, "Da.")], [(72, 700, 10, "Nu.")]], ["Unu", "Doi"])
    assert [(title, part.text.strip()) for title, part in chapters(read(book, "a.pdf"))] == [
        *(("Unu", "Da."), ("Doi", "Nu."))
    ]


DRM = '<encryption><CipherReference URI="B/a.xhtml"/></encryption>'
REFUSED = {
    "is empty": ("a.txt", b""),
    "is not plain text": ("a.txt", b"\x89PNG\0\0"),
    "is RTF": ("a.rtf", b"{\\rtf1 Da}"),
    "is an old Word file": ("a.doc", b"\xd0\xcf\x11\xe0\0"),
    "is damaged": ("a.pdf", b"%PDF-1.4 ..."),
    "is damaged: File is not a zip": ("a.epub", epub(PARTS, PARTS)[:-40]),
    "is damaged: it lacks the part": ("a.epub", epub(PARTS, ["gone"])),
    "is an archive, but": ("a.zip", packed({"a.txt": "Da."})),
    "is protected by DRM": ("a.epub", epub(PARTS, PARTS, {"META-INF/encryption.xml": DRM})),
    "is protected by a password": ("a.pdf", pdf([[(72, 700, 10, "Da.")]], encrypt="secret")),
    "has no text; if its pages are scans": ("a.pdf", pdf([[]])),
    "is over the limit of 5,000,000": ("a.md", b"a" * 5_000_001),
    "is over the limit of 5,000,000 characters": ("a.html", b"<b>" + b"a" * 5_000_001),
    "is over the limit of 100 levels": ("a.md", b">" * 101 + b"Da."),
    "is over the limit of 20,000 nested": ("a.html", b"<div>" * 20_000),
    "is over the limit of 9,999 nested": ("a.html", b"<b>" * 19_000 + b"</i>" * 100_000),
    "is over the limit of 300,000 lines": ("a.md", b"Da.\n" * 300_001),
    "is over the limit of 50,000 files": ("a.epub", b"PK\x01\x02" * 50_001),
    "is damaged: Excessive depth": ("a.docx", word_file("<p>" * 300 + "</p>" * 300)),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_document_is_refused_by_name(message):
    name, data = REFUSED[message]
    with pytest.raises(DocumentError, match=f"^{name} {message}"):
        read(data, name)


def test_too_much_text_is_refused_before_its_markup_is_parsed(monkeypatch):
    monkeypatch.setattr("ro_tts_engine.documents.document.MAX_CHARACTERS", 1000)
    monkeypatch.delattr("ro_tts_engine.documents.document.Builder.add")
    parts = {"a.xhtml": page("<p>Da.</p>" * 200)}
    for name, data in {
        "a.html": b"<p>Da.</p>" * 400,
        "a.epub": epub(parts, ["a.xhtml"] * 2),
        "a.docx": word_file('<w:p xmlns:w="w"><w:r><w:t>Da.</w:t></w:r></w:p>' * 400),
    }.items():
        with pytest.raises(DocumentError, match="over the limit of 1,000 characters"):
            read(data, name)


def test_markup_does_not_count_as_text(monkeypatch):
    monkeypatch.setattr("ro_tts_engine.documents.document.MAX_CHARACTERS", 1000)
    long = "x" * 2000
    unread = f"<script>'</style>{long}'</script><STYLE>{long}</STYLE><!-- > {long} -->"
    picture = f"\n{' ' * 2000}<img alt='>' src=\"data:,<svg>{long}\">"
    assert read(f"{unread}{picture}<p>{'&#259;' * 900}".encode(), "a.html").text == "ă" * 900


def test_a_long_pdf_is_judged_by_a_sample_only_if_its_pages_are_alike(monkeypatch):
    monkeypatch.setattr("ro_tts_engine.documents.pdf.MAX_CHARACTERS", 10_000)
    full = [(72, 700, 20, "Ana are mere rosii.")]
    mixed = [full, full, []] * 250 + [[]] * 60 + [[(72, 700, 10, "Da. " * 100)]]
    assert read(pdf(mixed), "a.pdf").text.endswith("Da.")
    with pytest.raises(DocumentError, match="over the limit of 10,000 characters"):
        read(pdf([full] * 810), "a.pdf")


def test_a_markdown_table_that_fills_itself_with_cells_is_refused(monkeypatch):
    monkeypatch.setattr("ro_tts_engine.documents.markdown.MAX_BLOCKS", 1000)
    with pytest.raises(DocumentError, match="over the limit of 1,000 lines"):
        read(("|a" * 30 + "\n" + "|-" * 30 + "\n" + "a\n" * 30 + "\n") * 3, "a.md")


def test_the_limit_on_unpacked_size_counts_every_reading_but_no_picture(monkeypatch):
    monkeypatch.setattr("ro_tts_engine.documents.archive.MAX_UNPACKED_BYTES", 10_000)
    parts = {"a.xhtml": page("Da." + " " * 4000), "big.png": "x" * 20_000}
    assert read(epub(parts, ["a.xhtml"]), "a.epub").text == "Da."
    with pytest.raises(DocumentError, match="unpacks to over the limit"):
        read(epub(parts, ["a.xhtml"] * 3), "a.epub")


def test_a_document_cannot_have_another_file_read_out(tmp_path):
    (private := tmp_path / "private.txt").write_text("secret")
    book = packed(
        {
            "_rels/.rels": '<r><r Type="x/officeDocument" Target="word/document.xml"/></r>',
            "word/document.xml": f'<!DOCTYPE d [<!ENTITY x SYSTEM "{private.as_uri()}">]>'
            "<d><p><r><t>Da&x;.</t></r></p></d>",
        }
    )
    assert read(book, "a.docx").text == "Da."


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to its limit")
def test_a_pdf_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("ro_tts_engine.documents.pdf.MAX_MEMORY", 100_000_000)

    def padded(spaces):
        content = zlib.compress(b"BT /F 10 Tf (Da.) Tj ET" + b" " * spaces, 1)
        return (
            b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
            b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
            b"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj\n"
            b"4 0 obj<</Filter/FlateDecode>>stream\n" + content + b"\nendstream endobj\n"
            b"trailer<</Root 1 0 R>>"
        )

    assert read(padded(1000), "a.pdf").text == "Da."
    with pytest.raises(DocumentError, match="unpacks to over the limit of 100 MB"):
        read(padded(100_000_000), "a.pdf")
