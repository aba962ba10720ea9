"""The text of an EPUB 2 or 3 book."""

import posixpath
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from ro_tts_engine.documents.archive import MAX_UNPACKED_BYTES, Archive
from ro_tts_engine.documents.document import Builder, Document, DocumentError, Entry, check_skimmed
from ro_tts_engine.documents.html import add_html, skim
from spacy_ro_components.decoding import decode

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_NCX_TYPE = "application/x-dtbncx+xml"


class _Link(NamedTuple):
    name: str
    fragment: str
    level: int
    title: str


def read_epub(archive: Archive) -> Document:
    root = archive.tree(CONTAINER).find(".//{*}rootfile[@full-path]")
    if root is None:
        raise DocumentError(f"is damaged: {CONTAINER} names no book")
    package = archive.tree(package_name := root.get("full-path"))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    names = {key: _resolve(package_name, item.get("href", "")) for key, item in items.items()}
    parts = list(_reading_order(package, items, names, _encrypted(archive)))
    archive.check_size(parts)
    pages = [_page(archive, name) for name in parts]
    check_skimmed(sum(map(len, pages)), chain.from_iterable(map(skim, pages)))

    builder = Builder()
    anchors: dict[str, dict[str, int]] = {}
    for name, markup in zip(parts, pages, strict=True):
        start = builder.length
        anchors[name] = add_html(builder, markup) | {"": start}

    links = next(filter(None, _tables_of_contents(archive, items, names)), [])
    builder.contents = [
        Entry(anchors[name].get(fragment, anchors[name][""]), level, title)
        for name, fragment, level, title in links
        if name in anchors
    ]
    if len(builder.contents) < 2 and len(builder.headings) < 2:
        builder.contents = [Entry(places[""], 1, "") for places in anchors.values()]
    return builder.build()


def _page(archive: Archive, name: str) -> str:
    subject = f"has a part, {name}, that"
    return decode(archive.read(name), subject, MAX_UNPACKED_BYTES, error=DocumentError)


def _reading_order(
    package: etree._Element,
    items: dict[str, etree._Element],
    names: dict[str, str],
    encrypted: set[str],
) -> Iterator[str]:
    for reference in package.iter("{*}itemref"):
        if (key := reference.get("idref")) not in items:
            raise DocumentError(f"is damaged: it lacks the part {key}")
        if names[key] in encrypted:
            raise DocumentError("is protected by DRM")
        is_picture = items[key].get("media-type", "").startswith("image/")
        if not (is_picture or _is_nav(items[key]) or reference.get("linear") == "no"):
            yield names[key]


def _resolve(base: str, link: str) -> str:
    """The member that a link in the member `base` points at."""
    path = unquote(link.partition("#")[0])
    joined = posixpath.join(posixpath.dirname(base), path) if path else base
    return posixpath.normpath(joined).lstrip("/")


def _encrypted(archive: Archive) -> set[str]:
    """A book that is free to read may still list its fonts here."""
    if _ENCRYPTION not in archive:
        return set()
    references = archive.tree(_ENCRYPTION).iter("{*}CipherReference")
    return {_resolve("", reference.get("URI", "")) for reference in references}


def _is_nav(item: etree._Element) -> bool:
    return "nav" in item.get("properties", "").split()


def _tables_of_contents(
    archive: Archive, items: dict[str, etree._Element], names: dict[str, str]
) -> Iterator[list[_Link]]:
    """That of EPUB 3, then that of EPUB 2. Without either, the headings will do."""
    navs = [(key, _nav_entries) for key, item in items.items() if _is_nav(item)]
    ncxs = [
        (key, _ncx_entries)
        for key, item in items.items()
        if item.get("media-type") == _NCX_TYPE or names[key].endswith(".ncx")
    ]
    for key, entries in [*navs, *ncxs]:
        if (name := names[key]) not in archive:
            continue
        try:
            table = archive.tree(name)
        except etree.XMLSyntaxError:
            continue
        yield [
            _Link(_resolve(name, link), unquote(link.partition("#")[2]), level, title)
            for link, level, title in entries(table)
        ]


def _nav_entries(page: etree._Element) -> Iterator[tuple[str, int, str]]:
    """The page may also list the printed pages and the landmarks."""
    tables = (nav for nav in page.iter("{*}nav") if "toc" in " ".join(nav.values()).split())
    for table in islice(tables, 1):
        for link in table.iterfind(".//{*}a[@href]"):
            level = sum(1 for _ in link.iterancestors("{*}li"))
            yield link.get("href"), level, "".join(link.itertext())


def _ncx_entries(table: etree._Element) -> Iterator[tuple[str, int, str]]:
    for point in table.iter("{*}navPoint"):
        if (content := point.find("{*}content[@src]")) is not None:
            level = sum(1 for _ in content.iterancestors("{*}navPoint"))
            yield content.get("src"), level, point.findtext("{*}navLabel/{*}text", "")
