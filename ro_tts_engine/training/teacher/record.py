"""Having the teacher read sentences into a corpus of aligned clips."""

from collections.abc import Sequence

import numpy as np

from ro_tts_engine.synthesis.symbols import END, PAUSE, SPACE, START
from ro_tts_engine.training.clips import Clip
from ro_tts_engine.training.teacher.kokoro import Kokoro

# Where the teacher's letters differ from ours. It blurs "ea" and "oa" less as two vowels
# than with j and w.
_SPELLINGS = {"t͡s": "ʦ", "t͡ʃ": "ʧ", "d͡ʒ": "ʤ", "e̯": "e", "o̯": "o"}


def record(teacher: Kokoro, text: str, symbols: Sequence[str]) -> Clip:
    spelled = [_SPELLINGS.get(symbol, symbol) for symbol in symbols]
    spelled[1:-2] = [PAUSE + SPACE if letters == PAUSE else letters for letters in spelled[1:-2]]
    reading = teacher.read("".join(spelled).removeprefix(START).removesuffix(END))
    first_letters = np.cumsum([0, *map(len, spelled[:-1])])
    durations = np.add.reduceat(reading.durations, first_letters)
    return Clip(text, tuple(symbols), durations, reading.pitch, reading.samples)
