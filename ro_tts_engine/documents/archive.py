"""The ZIP file that an EPUB or a DOCX is. Nothing is unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lxml import etree

from ro_tts_engine.documents.document import DocumentError
from spacy_ro_components.linguistics.letters import compose

MAX_UNPACKED_BYTES = 100_000_000
MAX_MEMBERS = 50_000
# A file that describes the document becomes a tree, which takes many times its size.
_MAX_TREE_BYTES = 10_000_000
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800
_INDEX_ENTRY = b"PK\x01\x02"


class Archive:
    """Only the members that are read count towards the limit, so pictures do not."""

    def __init__(self, packed: zipfile.ZipFile) -> None:
        self._packed = packed
        named = {_name_of(member): member for member in packed.infolist()}
        self._members = {_loosely(name): member for name, member in named.items()} | named
        self._allowance = MAX_UNPACKED_BYTES

    def __contains__(self, name: str) -> bool:
        return name in self._members or _loosely(name) in self._members

    def check_size(self, names: Iterable[str]) -> None:
        """Refuse these members before any is unpacked, if together they are too large."""
        if sum(self._member(name).file_size for name in names) > self._allowance:
            raise DocumentError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB")

    def read(self, name: str) -> bytes:
        member = self._member(name)
        if member.flag_bits & _IS_ENCRYPTED:
            raise DocumentError("is protected by a password")
        # The other methods cannot be unpacked within a limit, and neither format allows them.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DocumentError(f"is damaged: {name} is not packed with Deflate")
        self.check_size([name])
        self._allowance -= member.file_size
        with self._packed.open(member) as stream:
            return stream.read(member.file_size)  # No more, even if the stated size is false.

    def tree(self, name: str) -> etree._Element:
        if self._member(name).file_size > _MAX_TREE_BYTES:
            limit = _MAX_TREE_BYTES / 1e6
            raise DocumentError(f"unpacks to over the limit of {limit:g} MB, at {name}")
        return etree.fromstring(self.read(name).lstrip(), xml_parser())

    def _member(self, name: str) -> zipfile.ZipInfo:
        if name not in self:
            raise DocumentError(f"is damaged: it lacks {name}")
        return self._members.get(name) or self._members[_loosely(name)]


def _name_of(member: zipfile.ZipInfo) -> str:
    """Both formats have their names in UTF-8, but the zip program does not mark them so."""
    if member.flag_bits & _IS_UTF8:
        return member.filename
    return member.filename.encode("cp437").decode(errors="replace")


def _loosely(name: str) -> str:
    """In both formats, names that differ only in case or composition are the same."""
    return compose(name).casefold()


@contextmanager
def open_archive(data: bytes) -> Iterator[Archive]:
    if data.count(_INDEX_ENTRY) > MAX_MEMBERS:  # zipfile would first read the whole index.
        raise DocumentError(f"is over the limit of {MAX_MEMBERS:,} files in an archive")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            yield Archive(packed)
    except DocumentError:
        raise
    # zipfile raises the last three for some faults in its index.
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        NotImplementedError,
        ValueError,
    ) as error:
        # libxml2 ends some messages with advice for programmers.
        raise DocumentError(f"is damaged: {str(error).partition(' use XML_')[0]}") from error


def xml_parser(target: object = None) -> etree.XMLParser:
    """One that opens nothing outside the document."""
    return etree.XMLParser(resolve_entities=False, no_network=True, target=target)
