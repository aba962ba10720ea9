"""The values of SSML's attributes. Each function raises ValueError for one that it cannot read."""

import math
import re
from collections.abc import Mapping
from typing import TypeVar

from ro_tts_engine.expression import PARAGRAPH_PAUSE, PHRASE_PAUSE, SENTENCE_PAUSE
from ro_tts_engine.utterance import MAX_PAUSE, Prosody

Value = TypeVar("Value")

_MEASURE = re.compile(r"([+-]?)(\d{1,9}(?:\.\d*)?|\.\d+)\s*([a-zA-Z%]*)")
# What pitch and range in Hz are measured from: about those of the embedded voice.
_USUAL_HERTZ = {"pitch": 115, "range": 60}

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
    sign, number, unit = _measure("time", attributes["time"], ("s", "ms"))
    seconds = number / 1000 if unit == "ms" else number
    if sign == "-" or seconds > MAX_PAUSE:
        raise ValueError(f"a break must last from 0 to {MAX_PAUSE:g} seconds")
    return seconds


def emphasis(attributes: Mapping[str, str]) -> Prosody:
    return _choose("level", attributes.get("level", "moderate"), _EMPHASES)


def prosody(attributes: Mapping[str, str], outer: Prosody) -> Prosody:
    """A name such as "slow" sets a value, and a number changes the `outer` one."""
    # An attribute with a prefix is meant for another engine.
    named = {name: value.strip().lower() for name, value in attributes.items() if ":" not in name}
    if unknown := named.keys() - {"rate", "pitch", "range", "volume"}:
        raise ValueError(f"{min(unknown)} is not supported; use rate, pitch, range or volume")
    named |= {name: "medium" for name, value in named.items() if value == "default"}
    rate, pitch = named.get("rate", "100%"), named.get("pitch", "+0%")
    spread, volume = named.get("range", "+0%"), named.get("volume", "+0dB")
    result = Prosody(
        _RATES[rate] if rate in _RATES else outer.rate * _rate(rate),
        _PITCHES[pitch] if pitch in _PITCHES else _pitch(pitch, outer.pitch),
        _RANGES[spread] if spread in _RANGES else _scaled("range", spread, outer.pitch_range),
        _VOLUMES[volume] if volume in _VOLUMES else outer.volume + _decibels(volume),
    )
    if not (0.2 <= result.rate <= 5 and abs(result.pitch) <= 24 and result.pitch_range <= 5):
        raise ValueError("keep rate within 20% to 500%, pitch within 24st and range within +400%")
    return result


def _rate(value: str) -> float:
    sign, number, unit = _measure("rate", value, ("%", ""))
    share = number / 100 if unit else number
    return 1 + share if sign else share


def _pitch(value: str, outer: float) -> float:
    return 12 * math.log2(max(_scaled("pitch", value, 2 ** (outer / 12)), 1e-9))


def _scaled(name: str, value: str, outer: float) -> float:
    """A pitch or a range, as a factor of the voice's own."""
    sign, number, unit = _measure(name, value, ("st", "%", "Hz"))
    if unit == "st":
        return outer * 2 ** (min(number, 100) / 12)
    if unit == "%":
        return max(outer * (1 + number / 100), 0)
    return max(bool(sign) * outer + number / _USUAL_HERTZ[name], 0)


def _decibels(value: str) -> float:
    sign, number, unit = _measure("volume", value, ("dB", "%", ""))
    share = number / 100 + bool(sign)
    return number if unit == "db" else 20 * math.log10(max(share, 1e-10))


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
