"""Telling a document's format, and reading it. Each reader is imported only when it is needed."""

import re
from enum import StrEnum
from pathlib import PurePath

from ro_tts_engine.documents.chapters import with_typed_headings
from ro_tts_engine.documents.document import Document, DocumentError, check_length
from ro_tts_engine.ssml.parser import is_ssml
from ro_tts_engine.text_limits import MAX_CHARACTERS
from spacy_ro_components.decoding import check_size, decode
from spacy_ro_components.linguistics.markup import Format, detect_format, extract_prose

MAX_BYTES = 200_000_000
_PACKED = (".docx", ".epub")
SUFFIXES = (
    *("", ".txt", ".text", ".ssml", ".md", ".markdown", ".html", ".htm", ".xhtml", ".pdf"),
    *_PACKED,
)
_PROLOGUE = re.compile(r"\s*<[?!].{0,1000}?<html[\s>]", re.I | re.S)
_OTHER_FORMATS = {
    b"{\\rtf": "is RTF; save it as DOCX",
    b"\xd0\xcf\x11\xe0": "is an old Word file, or has a password; save it as DOCX without one",
}


class Markup(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"


def read_document(
    data: bytes, name: str, *, markup: Markup | None = None, ssml: bool | None = None
) -> Document:
    """Unless they are given, `markup` and `ssml` are told from the name and the opening."""
    try:
        return _read(data, PurePath(name).suffix.lower(), markup, ssml)
    except DocumentError as error:
        raise DocumentError(f"{name} {str(error).lstrip()}") from error


def _read(data: bytes, suffix: str, markup: Markup | None, ssml: bool | None) -> Document:
    check_size(len(data), "", MAX_BYTES, error=DocumentError)
    for signature, advice in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise DocumentError(advice)
    if data.startswith(b"PK\x03\x04") or suffix in _PACKED:
        document = _read_packed(data)
    elif data.startswith(b"%PDF-") or suffix == ".pdf":
        from ro_tts_engine.documents.pdf import read_pdf

        document = read_pdf(data)
    else:
        document = _read_text(data, suffix, markup, ssml)
    if not document.text.strip():
        raise DocumentError("is empty" if len(data) < 100 else "has no text")
    return document if document.is_ssml else with_typed_headings(document)


def _read_packed(data: bytes) -> Document:
    from ro_tts_engine.documents import archive, docx, epub

    with archive.open_archive(data) as packed:
        if epub.CONTAINER in packed:
            return epub.read_epub(packed)
        if docx.RELATIONSHIPS in packed:
            return docx.read_docx(packed)
    raise DocumentError("is an archive, but neither EPUB nor DOCX")


def _read_text(data: bytes, suffix: str, markup: Markup | None, ssml: bool | None) -> Document:
    # A saved page may hold its pictures and scripts.
    is_page = markup is Markup.HTML or detect_format(suffix, "") is Format.HTML
    text = decode(data, "", MAX_BYTES if is_page else 4 * MAX_CHARACTERS, error=DocumentError)
    kind = markup or (Markup.HTML if _PROLOGUE.match(text) else detect_format(suffix, text))
    if ssml or (ssml is None and not markup and kind != Markup.HTML and is_ssml(text)):
        return Document(text, is_ssml=True)
    if kind == Markup.HTML:
        from ro_tts_engine.documents.html import read_html

        return read_html(text)
    if kind == Markup.MARKDOWN:
        from ro_tts_engine.documents.markdown import read_markdown

        return read_markdown(text)
    check_length(len(text))
    if kind in (Format.SRT, Format.VTT):  # Their numbers and times are not to be read.
        text = extract_prose(text, Format(kind)).text
    return Document(text)
