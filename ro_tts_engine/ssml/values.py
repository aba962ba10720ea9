"""The values of SSML's attributes. Each function raises ValueError for one that it cannot read."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from ro_tts_engine.expression import PARAGRAPH_PAUSE, PHRASE_PAUSE, SENTENCE_PAUSE
from ro_tts_engine.ssml.manner import Contour, Duration, Manner, within_reach
from ro_tts_engine.utterance import MAX_PAUSE, Prosody
from spacy_ro_components.linguistics.pronouncing.ipa import nearest_phonemes

Value = TypeVar("Value")

_MEASURE = re.compile(r"([+-]?)(\d{1,9}(?:\.\d*+)?|\.\d++)\s*+([a-zA-Z%]*)")
_TARGET = re.compile(r"\s*+\(([^(),]*+),([^(),]*+)\)")
_PROSODY = ("rate", "pitch", "range", "volume", "contour", "duration")
_RANGE_PER_HERTZ = 0.52  # A voice's range, as a share of its pitch.

_RATES = {"x-slow": 0.6, "slow": 0.8, "medium": 1, "fast": 1.25, "x-fast": 1.6}
_PITCHES = {"x-low": -5, "low": -2.5, "medium": 0, "high": 3, "x-high": 6}
_RANGES = {"x-low": 0.3, "low": 0.6, "medium": 1, "high": 1.4, "x-high": 1.8}
_VOLUMES = {"silent": -200, "x-soft": -12, "soft": -6, "medium": 0, "loud": 3, "x-loud": 6}
_STRENGTHS = {
    "none": 0,
    "x-weak": 0.05,
    "weak": PHRASE_PAUSE,
    "medium": SENTENCE_PAUSE,
    "strong": PARAGRAPH_PAUSE,
    "x-strong": 1.2,
}
_EMPHASES = {
    "strong": Prosody(rate=0.75, pitch=3, pitch_range=1.3, volume=4),
    "moderate": Prosody(rate=0.85, pitch=2, pitch_range=1.2, volume=2),
    "none": Prosody(),
    "reduced": Prosody(rate=1.1, pitch=-1, pitch_range=0.6, volume=-3),
}


def break_seconds(attributes: Mapping[str, str]) -> float:
    if "time" not in attributes:
        return _choose("strength", attributes.get("strength", "medium"), _STRENGTHS)
    if not 0 <= (seconds := _seconds("time", attributes["time"])) <= MAX_PAUSE:
        raise ValueError(f"a break must last from 0 to {MAX_PAUSE:g} seconds")
    return seconds


def phonemes(attributes: Mapping[str, str]) -> tuple[tuple[str, ...], ...]:
    if attributes.get("alphabet", "ipa").lower() != "ipa":
        raise ValueError('the alphabet must be "ipa"')
    return tuple(map(nearest_phonemes, attributes["ph"].strip("/[] ").split() or [""]))


def emphasis(attributes: Mapping[str, str], outer: Manner) -> Manner:
    change = _choose("level", attributes.get("level", "moderate"), _EMPHASES)
    return replace(outer, prosody=within_reach(outer.prosody + change))


def prosody(attributes: Mapping[str, str], outer: Manner, start: int, hertz: float) -> Manner:
    """`start` is where the element's text begins, and `hertz` the voice's own pitch."""
    # An attribute with a prefix is meant for another engine.
    named = {name: value.strip().lower() for name, value in attributes.items() if ":" not in name}
    if unknown := named.keys() - {*_PROSODY, "xmlns"}:
        raise ValueError(f"<prosody> has no {min(unknown)[:40]}; use {', '.join(_PROSODY)}")
    named |= {name: "medium" for name, value in named.items() if value == "default"}
    around, contour, duration = outer.prosody, outer.contour, outer.duration
    rate = _rate(named.get("rate", "+0%"), around.rate)
    pitch = _pitch(named.get("pitch", "+0%"), around.pitch, hertz)
    spread = _range(named.get("range", "+0%"), around.pitch_range, hertz)
    volume = _volume(named.get("volume", "+0db"), around.volume)
    if "contour" in named:  # It overrules the pitch and the range, as a duration does the rate.
        contour = Contour(start, start, _targets(named["contour"], around.pitch, hertz))
        pitch, spread = 0, around.pitch_range
    if "duration" in named:
        duration, rate = Duration(start, start, _seconds("duration", named["duration"])), 1
    return Manner(within_reach(Prosody(rate, pitch, spread, volume)), contour, duration)


def _rate(value: str, outer: float) -> float:
    if value in _RATES:
        return _RATES[value]
    sign, number, unit = _measure("rate", value, ("%", ""))
    share = number / 100 if unit else number
    return outer * (1 + share) if sign else share


def _pitch(value: str, outer: float, hertz: float) -> float:
    if value in _PITCHES:
        return _PITCHES[value]
    return 12 * math.log2(max(_scaled("pitch", value, 2 ** (outer / 12), hertz), 1e-9))


def _range(value: str, outer: float, hertz: float) -> float:
    return _RANGES.get(value) or _scaled("range", value, outer, hertz * _RANGE_PER_HERTZ)


def _volume(value: str, outer: float) -> float:
    if value in _VOLUMES:
        return _VOLUMES[value]
    sign, number, unit = _measure("volume", value, ("dB", "%", ""))
    if unit == "db":
        return outer + number
    decibels = 20 * math.log10(max(number / 100 + bool(sign), 1e-10))
    return outer + decibels if sign or unit else decibels


def _targets(contour: str, outer: float, hertz: float) -> list[tuple[float, float]]:
    """Read "(0%,+20Hz) (40%,high)" as shares of the text, each with its pitch in semitones."""
    if not contour or _TARGET.sub("", contour):
        raise ValueError(f'cannot read contour="{contour[:40]}"; write it as "(0%,low) (80%,+2st)"')
    targets = [
        (_measure("contour", place, ("%",))[1] / 100, _pitch(pitch.strip(), outer, hertz))
        for place, pitch in _TARGET.findall(contour.replace("default", "medium"))
    ]
    return sorted(target for target in targets if 0 <= target[0] <= 1) or [(0, outer)]


def _scaled(name: str, value: str, outer: float, hertz: float) -> float:
    """A pitch or a range, as a factor of the voice's own, which is `hertz`."""
    sign, number, unit = _measure(name, value, ("st", "%", "Hz"))
    if unit == "st":
        return outer * 2 ** (min(number, 100) / 12)
    if unit == "%":
        return max(outer * (1 + number / 100), 0)
    return max(bool(sign) * outer + number / hertz, 0)


def _seconds(name: str, value: str) -> float:
    _, number, unit = _measure(name, value, ("s", "ms"))
    return number / 1000 if unit == "ms" else number


def _measure(name: str, value: str, units: tuple[str, ...]) -> tuple[str, float, str]:
    found = _MEASURE.fullmatch(value.strip())
    if found is None or found[3].lower() not in map(str.lower, units):
        wanted = " or ".join(filter(None, units))
        raise ValueError(f'cannot read {name}="{value[:40]}"; give a number with {wanted}')
    return found[1], float(found[1] + found[2]), found[3].lower()


def _choose(name: str, value: str, choices: Mapping[str, Value]) -> Value:
    if (value := value.strip().lower()) not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}")
    return choices[value]
