"""Reading SSML. No entity is expanded, and nothing outside the document is opened."""

import re
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from ro_tts_engine.expression import PARAGRAPH_PAUSE
from ro_tts_engine.speech import SpeechError
from ro_tts_engine.ssml import values
from ro_tts_engine.ssml.say_as import say_as
from ro_tts_engine.ssml.script import PLACEHOLDER, Break, Script, Stretch
from ro_tts_engine.utterance import Prosody
from spacy_ro_components.linguistics.pronouncing.ipa import parse_ipa
from spacy_ro_components.linguistics.pronouncing.phrases import JOINERS

MAX_DEPTH = 100

_MARGIN = re.compile(r"[\s\ufeff]*+")
_OPENING = re.compile(
    r"(?>[\s\ufeff]|<!--.*?-->)*+<(?:\?xml\s|!DOCTYPE\s+speak|speak\b)", re.I | re.S
)
_LINE_END = re.compile(r"\r\n?|\n")
_REPLACED = {"say-as": "interpret-as", "sub": "alias", "phoneme": "ph"}  # and what each needs
_UNSPOKEN = ("bookmark", "desc", "lexicon", "mark", "meta", "metadata")
# The rest of the standard, whose text is spoken as it is.
_PLAIN = ("speak", "audio", "lang", "lookup", "token", "voice", "w")
_SPACES = str.maketrans("\n\r\t", "   ")


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    prosody: Prosody
    start: int
    content: list[Stretch] = field(default_factory=list)


def is_ssml(text: str) -> bool:
    return _OPENING.match(text) is not None


def parse_ssml(source: str) -> Script:
    return _Parser(source).parse()


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        # XML allows no space before its declaration, but a pasted document often has some.
        markup = _MARGIN.sub("", source, count=1)
        self._encoded = markup.encode(errors="surrogatepass")
        self._bytes_read, self._characters_read = 0, len(source) - len(markup)
        self._after_tag = self._after_digit = self._after_break = False
        self._open: list[_Element] = []
        self._unspoken_depth = 0
        self._stretches: list[Stretch] = []
        self._breaks: list[Break] = []
        self._expat = expat.ParserCreate("utf-8")
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._text
        self._expat.EntityDeclHandler = self._expat.SkippedEntityHandler = self._refuse_entity
        self._expat.AttlistDeclHandler = self._refuse_entity

    def parse(self) -> Script:
        try:
            self._expat.Parse(self._encoded, True)
        except expat.ExpatError as error:
            self._refuse(expat.ErrorString(error.code), error)
        except ValueError as error:
            self._refuse(str(error), error)
        return Script(self._source, self._stretches, self._breaks)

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

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        start = self._offset()
        self._pass_tag()
        if len(self._open) + self._unspoken_depth >= MAX_DEPTH:
            raise ValueError(f"elements are nested more than {MAX_DEPTH} deep")
        if not self._open and name != "speak":
            raise ValueError("the outermost element must be <speak>")
        if self._unspoken_depth or name in _UNSPOKEN:
            self._unspoken_depth += 1
            return
        if self._open and self._open[-1].name in _REPLACED:
            raise ValueError(f"<{self._open[-1].name}> may hold only text")
        prosody = self._open[-1].prosody if self._open else Prosody()
        if name == "prosody":
            prosody = values.prosody(attributes, prosody)
        elif name == "emphasis":
            prosody += values.emphasis(attributes)
        elif name == "break":
            self._separate(" ")
            self._after_break = True
            self._breaks.append(Break(len(self._stretches), values.break_seconds(attributes)))
        elif name in ("p", "s"):
            self._end_sentence(name)
        elif name in _REPLACED:
            if _REPLACED[name] not in attributes:
                raise ValueError(f"<{name}> needs the attribute {_REPLACED[name]}")
        elif name not in _PLAIN and ":" not in name:  # A prefix marks another engine's element.
            raise ValueError(f"<{name[:40]}> is not an SSML element")
        self._open.append(_Element(name, attributes, prosody, start))
        if name == "phoneme":
            _phonemes(attributes)  # A fault is reported where its tag opens.

    def _end(self, name: str) -> None:
        if self._unspoken_depth:
            self._unspoken_depth -= 1
            return
        element = self._open.pop()
        self._pass_tag()
        if name in ("p", "s"):
            self._end_sentence(name)
        elif name in _REPLACED:
            self._add(self._replacement(element))
            self._pass_tag()

    def _text(self, text: str) -> None:
        if self._unspoken_depth:
            return
        start, element = self._offset(), self._open[-1]
        is_ampersand = text == "&" and self._source.startswith("&amp;", start)
        verbatim = self._source.startswith(text, start) and not is_ampersand
        is_reference = not verbatim and self._source[start] == "&"
        end = self._source.index(";", start) + 1 if is_reference else start + len(text)
        stretch = Stretch(text.translate(_SPACES), start, end, element.prosody, verbatim)
        if element.name in _REPLACED:
            element.content.append(stretch)
        else:
            self._add(stretch)

    def _pass_tag(self) -> None:
        self._after_tag |= not any(element.name in ("token", "w") for element in self._open)

    def _add(self, stretch: Stretch) -> None:
        """As the standard asks, a tag parts two words even where no space does."""
        if not stretch.text:
            return
        bare = stretch.text.strip()
        if self._after_digit and self._after_break and bare[:1].isdigit():
            self._separate(", ")  # Or "10 <break/> 100" would be read as one number.
        elif self._stretches and _must_part(self._stretches[-1], stretch, self._after_tag):
            self._separate(" ")
        self._stretches.append(stretch)
        self._after_tag = False
        if bare:
            self._after_digit, self._after_break = bare[-1].isdigit(), False

    def _replacement(self, element: _Element) -> Stretch:
        content, attributes = element.content, element.attributes
        start = content[0].start if content else element.start
        end = content[-1].end if content else self._offset()
        if element.name == "phoneme":
            return Stretch(PLACEHOLDER, start, end, element.prosody, False, _phonemes(attributes))
        if element.name == "sub":
            return Stretch(attributes["alias"], start, end, element.prosody)
        text = "".join(stretch.text for stretch in content)
        before = self._stretches[-1].text if self._stretches else ""
        said = say_as(text, attributes["interpret-as"], attributes.get("format", ""), before)
        return Stretch(said, start, end, element.prosody)

    def _end_sentence(self, element: str) -> None:
        self._separate("\n\n")
        if element == "p":
            self._breaks.append(Break(len(self._stretches), PARAGRAPH_PAUSE, implied=True))

    def _separate(self, space: str) -> None:
        self._stretches.append(Stretch(space, self._offset(), self._offset(), Prosody()))


def _must_part(left: Stretch, right: Stretch, at_tag: bool) -> bool:
    last, first = left.text[-1], right.text[0]
    if right.phonemes or (left.phonemes and first not in JOINERS):
        return True  # The placeholder must stay a word of its own.
    return at_tag and first.isalnum() and (last.isalnum() or last in ".?!")


def _phonemes(attributes: dict[str, str]) -> tuple[tuple[str, ...], ...]:
    if attributes.get("alphabet", "ipa") != "ipa":
        raise ValueError('the alphabet must be "ipa"')
    return tuple(parse_ipa(word) for word in attributes["ph"].strip("/[]").split() or [""])
