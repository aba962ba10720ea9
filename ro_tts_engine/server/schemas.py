"""The JSON that the HTTP server takes and gives."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, Field, StringConstraints, model_validator

from ro_tts_engine.expression import STYLES
from ro_tts_engine.speaker import PITCHES, SPEEDS, Options
from ro_tts_engine.speech import SpokenWord
from spacy_ro_components.linguistics.markup import Format

# Any constraint also makes pydantic refuse half a surrogate pair, which cannot be encoded.
_Text = Annotated[str, StringConstraints(min_length=0)]


class TextRequest(BaseModel):
    text: _Text = Field(validation_alias=AliasChoices("text", "input"))


class DiacriticsRequest(TextRequest):
    format: Format = Field(Format.TEXT, description="The markup to leave as it is.")


class VoiceId(BaseModel):
    id: str


class Delivery(BaseModel):
    voice: str | VoiceId | None = Field(None, description="A name from /v1/voices, or OpenAI's.")
    speed: float = Field(1, ge=SPEEDS[0], le=SPEEDS[1])
    pitch: float = Field(0, ge=PITCHES[0], le=PITCHES[1], description="In semitones.")
    style: _Text | None = Field(None, description=f"{', '.join(STYLES)}; by default the text's.")
    ssml: bool | None = Field(None, description="By default, if the text opens with <speak>.")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: object) -> object:
        """Some clients send null for each option that was not set."""
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value is not None}

    def options(self) -> Options:
        return Options(speed=self.speed, pitch=self.pitch, style=self.style, ssml=self.ssml)


class WordsRequest(Delivery, TextRequest):
    pass


class SpeechRequest(Delivery):
    input: _Text
    model: str = "ro-tts"
    instructions: str | None = Field(None, description="Ignored, unless it is a style's name.")
    response_format: Literal["mp3", "opus", "aac", "flac", "wav", "pcm"] = "mp3"
    stream_format: Literal["audio", "sse"] = "audio"

    def options(self) -> Options:
        options, named = super().options(), (self.instructions or "").strip(" .\n").lower()
        if self.style is None and named in STYLES:
            options["style"] = named
        return options


class Text(BaseModel):
    text: str


class Stretch(Text):
    start: int
    end: int


class Token(Stretch):
    lemma: str
    tag: str
    pos: str
    morph: str
    dep: str
    head: int | None = Field(description="An index in the sentence's tokens; null for the root.")
    spoken: str
    stressed: str
    syllables: list[str]
    phonemes: list[str]


class Sentence(BaseModel):
    domain: str | None
    tokens: list[Token]


class Annotation(BaseModel):
    text: str = Field(description="With its diacritics, in NFC. Offsets count its code points.")
    sentences: list[Sentence]


class WordTimes(BaseModel):
    duration: float
    words: list[SpokenWord]
    unspoken: list[Stretch] = Field(description="Emoji, rare signs and words in other scripts.")


class Voice(BaseModel):
    id: str
    name: str


class Voices(BaseModel):
    voices: list[Voice]
    default: str
    styles: list[str]


class Model(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "ro-pipeline"


class Models(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    requests: int = Field(description="Those that are being answered or are waiting.")
    max_requests: int
    max_characters: int


class Problem(BaseModel):
    message: str
    type: str
    param: str | None
    code: str | None


class Error(BaseModel):
    error: Problem
