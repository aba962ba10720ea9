"""The acoustic model at run time: symbols to durations, pitch and spectrum."""

import numpy as np

from ro_tts_engine.synthesis.frames import Scale
from ro_tts_engine.synthesis.layout import MARGIN, describe_frames, describe_symbols
from spacy_ro_components.models.graph import Graph


class AcousticModel:
    def __init__(self, graphs: dict[str, bytes], scale: Scale) -> None:
        self._encoder, self._pitch, self._decoder = (
            Graph(graphs[name]) for name in ("encoder", "pitch", "decoder")
        )
        self._scale = scale

    def __call__(self, symbols: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the frames in each symbol, the pitch in Hz and the standardised spectrum."""
        ids, features = describe_symbols(symbols)
        hidden, log_durations = self._encoder(ids=ids[None], features=features[None])
        lengths = np.maximum(np.exp(log_durations[0, 0, MARGIN:-MARGIN]), 1)
        # Rounding the ends, not the lengths, keeps the errors from adding up.
        durations = np.diff(np.floor(np.cumsum(lengths) + 0.5), prepend=0).astype(np.int64)
        owner, features = describe_frames(np.pad(durations, MARGIN))
        inputs = {"hidden": hidden, "owner": owner, "features": features[None]}
        (pitch,) = self._pitch(**inputs)
        (spectrum,) = self._decoder(**inputs, pitch=pitch)
        return durations, self._scale.decode_pitch(pitch), spectrum
