"""The arrays that the acoustic model reads. Training and synthesis both make them here."""

from collections.abc import Sequence

import numpy as np

from ro_tts_engine.synthesis.symbols import PAUSE, SPACE, START, SYMBOLS
from spacy_ro_components.linguistics.inventory import STRESS

_IDS = {symbol: index for index, symbol in enumerate(SYMBOLS)}

SYMBOL_FEATURES = 11
FRAME_FEATURES = 4
# Blank symbols on each side, as wide as the reach of one block of the encoder.
MARGIN = 8


def describe_symbols(symbols: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return ids and [SYMBOL_FEATURES, symbols], both with margins.

    The features tell the model what its convolutions cannot see: where a symbol stands in its
    word, phrase and sentence, and how the sentence ends. The first is 0 in the margins.
    """
    ending = symbols[-2]
    in_word = _distances([symbol in (START, SPACE, PAUSE, ending) for symbol in symbols])
    in_phrase = _distances([symbol in (START, PAUSE, ending) for symbol in symbols])
    place = np.arange(len(symbols))
    ones = np.ones(len(symbols))
    features = np.array(
        [
            ones,
            [symbol.startswith(STRESS) for symbol in symbols],
            *np.exp(-in_word / 4),
            *np.exp(-in_phrase / 20),
            *np.exp(-np.array([place, place[::-1]]) / 50),
            *(ones * (ending == mark) for mark in "?!,"),
        ],
        np.float32,
    )
    ids = np.array([_IDS[symbol] for symbol in symbols])
    return np.pad(ids, MARGIN), np.pad(features, ((0, 0), (MARGIN, MARGIN)))


def describe_frames(durations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the symbol of each frame, and [FRAME_FEATURES, frames] on its place in that symbol."""
    owner = np.repeat(np.arange(len(durations)), durations)
    length = durations[owner]
    since = np.arange(len(owner)) + 0.5 - (np.cumsum(durations) - durations)[owner]
    features = [
        2 * since / length - 1,
        np.log(length / 5),
        *np.exp([-since / 4, (since - length) / 4]),
    ]
    return owner, np.array(features, np.float32)


def _distances(is_boundary: Sequence[bool]) -> np.ndarray:
    """[2, symbols]: how far back the last boundary is, and how far on the next."""
    place = np.arange(len(is_boundary))
    last = np.maximum.accumulate(np.where(is_boundary, place, 0))
    following = np.minimum.accumulate(np.where(is_boundary, place, place[-1])[::-1])[::-1]
    return np.array([place - last, following - place])
