"""Reading SSML. No entity is expanded, and nothing outside the document is opened."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from ro_tts_engine.speech import SpeechError
from ro_tts_engine.ssml import values
from ro_tts_engine.ssml.builder import ScriptBuilder
from ro_tts_engine.ssml.manner import Manner
from ro_tts_engine.ssml.say_as import say_as
from ro_tts_engine.ssml.script import PLACEHOLDER, Script, Stretch
from ro_tts_engine.text_limits import check_length, check_runs

MAX_DEPTH, MAX_TAGS, MAX_SAY_AS = 100, 200_000, 10_000
USUAL_HERTZ = 115.0

_NAMESPACE = "http://www.w3.org/2001/10/synthesis"
_MARGIN = re.compile(r"[\s\ufeff]*+")
_OPENING = re.compile(
    r"(?>[\s\ufeff]|<!--.*?-->)*+<(?:\?xml\s|(?:!DOCTYPE\s+)?(?:\w{1,40}:)?speak\b)", re.I | re.S
)
_LINE_END = re.compile(r"\r\n?|\n")
_REPLACED = {"say-as": "interpret-as", "sub": "alias", "phoneme": "ph"}  # and what each needs
_UNSPOKEN = ("bookmark", "desc", "lexicon", "mark", "meta", "metadata")
# The rest of the standard, whose text is spoken as it is.
_PLAIN = ("speak", "audio", "lang", "lookup", "token", "voice", "w")
_SPACES = str.maketrans("\n\r\t", "   ")
_INHERITED = ("xml:lang", "onlangfailure")


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    manner: Manner
    start: int
    is_in_token: bool = False
    content: list[Stretch] = field(default_factory=list)


def is_ssml(text: str) -> bool:
    return _OPENING.match(text) is not None


def parse_ssml(source: str, *, language: str = "ro", hertz: float = USUAL_HERTZ) -> Script:
    """`language` and `hertz` are those of the voice."""
    check_length(len(source))
    if source.count("<") > MAX_TAGS:
        raise SpeechError(f"the SSML is over the limit of {MAX_TAGS:,} tags")
    return _Parser(source, language, hertz).parse()


class _Parser:
    def __init__(self, source: str, language: str, hertz: float) -> None:
        self._source, self._language, self._hertz = source, language, hertz
        # XML allows no space before its declaration, but a pasted document often has some.
        markup = _MARGIN.sub("", source, count=1)
        self._encoded = markup.encode(errors="surrogatepass")
        self._margin = len(source) - len(markup)
        self._open: list[_Element] = []
        self._depth = self._unspoken_depth = 0
        # Prefixes are resolved here, since expat would refuse the undeclared "amazon:".
        self._prefixes = {""}
        self._awaited_marks: dict[str, str] = {}
        self._is_trimmed = False
        self._builder = ScriptBuilder()

    def parse(self) -> Script:
        # A first, quick reading finds a fault of form at once, however late it comes.
        self._read(self._descend, self._ascend, None)
        self._read(self._start, self._end, self._text)
        for attribute, name in self._awaited_marks.items():
            raise SpeechError(f'SSML: {attribute}="{name[:40]}" names no <mark>')
        return self._builder.script(self._source)

    def _read(
        self,
        start: Callable[[str, dict[str, str]], None],
        end: Callable[[str], None],
        text: Callable[[str], None] | None,
    ) -> None:
        self._bytes_read, self._characters_read = 0, self._margin
        self._expat = reader = expat.ParserCreate("utf-8")
        reader.StartElementHandler, reader.EndElementHandler = start, end
        reader.CharacterDataHandler = text
        reader.EntityDeclHandler = reader.SkippedEntityHandler = self._refuse_entity
        reader.AttlistDeclHandler = self._refuse_entity
        try:
            reader.Parse(self._encoded, True)
        except expat.ExpatError as error:
            self._refuse(expat.ErrorString(error.code), error)
        except ValueError as error:
            self._refuse(str(error), error)

    def _descend(self, *_: object) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            self._offset()
            raise ValueError(f"elements are nested more than {MAX_DEPTH} deep")

    def _ascend(self, _: str) -> None:
        self._depth -= 1

    def _refuse(self, problem: str, cause: Exception) -> NoReturn:
        offset = self._offset() if isinstance(cause, expat.ExpatError) else self._characters_read
        lines = _LINE_END.split(self._source[:offset])
        line, column = len(lines), len(lines[-1]) + 1
        raise SpeechError(f"SSML, line {line}, column {column}: {problem}") from cause

    def _refuse_entity(self, *_: object) -> None:
        self._offset()
        raise ValueError("entities and declarations are not expanded")

    def _offset(self) -> int:
        """Where the parser is, in characters. Expat counts bytes."""
        if (index := self._expat.CurrentByteIndex) > self._bytes_read:
            passed = self._encoded[self._bytes_read : index]
            self._characters_read += len(passed.decode(errors="ignore"))
            self._bytes_read = index
        return self._characters_read

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        start, name = self._offset(), self._local_name(tag, attributes)
        outer = self._open[-1] if self._open else self._begin(name, attributes)
        self._builder.is_after_tag |= not outer.is_in_token
        if name == "mark":
            self._pass_mark(attributes.get("name"))
        if self._unspoken_depth or name in _UNSPOKEN:
            self._unspoken_depth += 1
            return
        if outer.name in _REPLACED:
            raise ValueError(f"<{outer.name}> may hold only text")
        inherited = {key: outer.attributes[key] for key in _INHERITED if key in outer.attributes}
        is_in_token = outer.is_in_token or name in ("token", "w")
        element = _Element(name, inherited | attributes, outer.manner, start, is_in_token)
        self._open.append(element)
        if name == "prosody":
            length = self._builder.length
            element.manner = values.prosody(attributes, outer.manner, length, self._hertz)
        elif name == "emphasis":
            element.manner = values.emphasis(attributes, outer.manner)
        elif name == "break":
            seconds = values.break_seconds(attributes)
            if not self._is_trimmed:
                self._builder.add_break(seconds, start)
        elif name in ("p", "s"):
            self._builder.end_sentence(start, ends_paragraph=name == "p")
        elif name in _REPLACED:
            if _REPLACED[name] not in attributes:
                raise ValueError(f"<{name}> needs the attribute {_REPLACED[name]}")
            check_runs(attributes[_REPLACED[name]])
            if name == "phoneme":
                values.phonemes(attributes)  # A fault is reported where its tag opens.
        elif name not in _PLAIN and ":" not in name:  # A prefix marks another engine's element.
            raise ValueError(f"<{name[:40]}> is not an SSML element")

    def _local_name(self, tag: str, attributes: dict[str, str]) -> str:
        prefix, _, name = tag.rpartition(":")
        self._prefixes.update(
            key.removeprefix("xmlns:") for key, value in attributes.items() if value == _NAMESPACE
        )
        if not self._open:
            self._prefixes.add(prefix)
        return name if prefix in self._prefixes else tag

    def _begin(self, name: str, attributes: dict[str, str]) -> _Element:
        """Return what stands around the root."""
        if name != "speak":
            raise ValueError("the outermost element must be <speak>")
        trims = attributes.keys() & {"startmark", "endmark"}
        self._awaited_marks = {attribute: attributes[attribute] for attribute in sorted(trims)}
        self._is_trimmed = "startmark" in trims
        return _Element("", {}, Manner(), 0)

    def _pass_mark(self, name: str | None) -> None:
        if name is not None and self._awaited_marks.get("startmark") == name:
            del self._awaited_marks["startmark"]
            # Nothing is said if the end has come first.
            attributes = self._open[0].attributes
            self._is_trimmed = "endmark" in attributes and "endmark" not in self._awaited_marks
        if name is not None and self._awaited_marks.get("endmark") == name:
            del self._awaited_marks["endmark"]
            self._is_trimmed = True

    def _end(self, _: str) -> None:
        if self._unspoken_depth:
            self._unspoken_depth -= 1
            return
        element, builder = self._open.pop(), self._builder
        if element.name in ("p", "s"):
            builder.end_sentence(self._offset(), ends_paragraph=element.name == "p")
        elif element.name in _REPLACED and self._is_heard(element):
            builder.add(self._replacement(element))
        for extent in filter(None, (element.manner.contour, element.manner.duration)):
            extent.end = builder.length
        builder.is_after_tag |= not (self._open and self._open[-1].is_in_token)

    def _text(self, text: str) -> None:
        if self._unspoken_depth or not self._is_heard(element := self._open[-1]):
            return
        start = self._offset()
        is_ampersand = text == "&" and self._source.startswith("&amp;", start)
        verbatim = self._source.startswith(text, start) and not is_ampersand
        is_reference = not verbatim and self._source[start] == "&"
        end = self._source.index(";", start) + 1 if is_reference else start + len(text)
        stretch = Stretch(text.translate(_SPACES), start, end, element.manner, verbatim)
        if element.name in _REPLACED:
            element.content.append(stretch)
        else:
            self._builder.add(stretch)

    def _is_heard(self, element: _Element) -> bool:
        if element.attributes.get("onlangfailure") != "ignoretext":
            return not self._is_trimmed
        language = element.attributes.get("xml:lang", self._language).lower()
        return not self._is_trimmed and language.partition("-")[0] == self._language

    def _replacement(self, element: _Element) -> Stretch:
        content, attributes = element.content, element.attributes
        start = content[0].start if content else element.start
        end = content[-1].end if content else self._offset()
        if element.name == "phoneme":
            phonemes = values.phonemes(attributes)
            return Stretch(PLACEHOLDER, start, end, element.manner, False, phonemes)
        if element.name == "sub":
            return Stretch(attributes["alias"], start, end, element.manner)
        text = "".join(stretch.text for stretch in content)
        if len(text) > MAX_SAY_AS:
            raise ValueError(f"<say-as> is over the limit of {MAX_SAY_AS:,} characters")
        check_runs(text)
        kind, layout, detail = (
            attributes.get(key, "") for key in ("interpret-as", "format", "detail")
        )
        return Stretch(
            say_as(text, kind, layout, self._builder.before, detail), start, end, element.manner
        )
