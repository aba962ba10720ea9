"""How the words inside <prosody> and <emphasis> are said."""

from bisect import bisect_right
from dataclasses import dataclass, field

from ro_tts_engine.utterance import Prosody

# At the usual pace. A duration is met as nearly as these foretell the text's own.
_SECONDS_PER_LETTER, _SECONDS_PER_DIGIT = 0.078, 0.5


@dataclass
class Extent:
    """An element's place in the plain text. Its `end` is set when it closes."""

    start: int
    end: int


@dataclass
class Contour(Extent):
    targets: list[tuple[float, float]]  # a share of the text, and the semitones there

    def pitch(self, offset: float) -> float:
        share = (offset - self.start) / max(self.end - self.start, 1)
        after = bisect_right(self.targets, share, key=lambda target: target[0])
        if not 0 < after < len(self.targets):
            return self.targets[-1 if after else 0][1]
        (start, first), (end, last) = self.targets[after - 1 : after + 1]
        return first + (last - first) * (share - start) / (end - start)


@dataclass
class Duration(Extent):
    seconds: float
    _rate: float | None = None

    def rate(self, text: str) -> float:
        if self._rate is None:
            said = text[self.start : self.end]
            letters, digits = sum(map(str.isalpha, said)), sum(map(str.isdecimal, said))
            usual = letters * _SECONDS_PER_LETTER + digits * _SECONDS_PER_DIGIT
            self._rate = usual / max(self.seconds, 1e-3)
        return self._rate


@dataclass(frozen=True, slots=True)
class Manner:
    prosody: Prosody = field(default_factory=Prosody)
    contour: Contour | None = None
    duration: Duration | None = None

    def of_word(self, text: str, start: int, end: int) -> Prosody:
        if not (self.contour or self.duration):
            return self.prosody
        rate = self.duration.rate(text) if self.duration else 1
        pitch = self.contour.pitch((start + end) / 2) if self.contour else 0
        return within_reach(self.prosody + Prosody(rate, pitch))


def within_reach(asked: Prosody) -> Prosody:
    """The standard has a voice go as far as it can, and not refuse."""
    return Prosody(
        min(max(asked.rate, 0.2), 5),
        min(max(asked.pitch, -24), 24),
        min(asked.pitch_range, 5),
        min(max(asked.volume, -200), 40),
    )
