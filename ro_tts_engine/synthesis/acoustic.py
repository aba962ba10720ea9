"""The acoustic model at run time: symbols to durations, then pitch, then the spectrum."""

import numpy as np

from ro_tts_engine.synthesis.frames import Scale
from ro_tts_engine.synthesis.layout import MARGIN, describe_frames, describe_symbols
from spacy_ro_components.models.graph import Graph

# In standard deviations: the decoder has heard little pitch beyond this.
_FAMILIAR_PITCH = 2.5

Context = dict[str, np.ndarray]


class AcousticModel:
    """Each stage's result may be changed before the next one reads it."""

    def __init__(self, graphs: dict[str, bytes], scale: Scale) -> None:
        self._encoder, self._pitch, self._decoder = (
            Graph(graphs[name]) for name in ("encoder", "pitch", "decoder")
        )
        self._scale = scale

    def encode(self, symbols: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return the hidden states, and the frames in each symbol."""
        ids, features = describe_symbols(symbols)
        hidden, log_durations = self._encoder(ids=ids[None], features=features[None])
        lengths = np.maximum(np.exp(log_durations[0, 0, MARGIN:-MARGIN]), 1)
        # Rounding the ends, not the lengths, keeps the errors from adding up.
        return hidden, np.diff(np.floor(np.cumsum(lengths) + 0.5), prepend=0).astype(np.int64)

    def spread(self, hidden: np.ndarray, durations: np.ndarray) -> Context:
        owner, features = describe_frames(np.pad(durations, MARGIN))
        return {"hidden": hidden, "owner": owner, "features": features[None]}

    def pitch(self, context: Context) -> np.ndarray:
        """In Hz, for each frame."""
        return self._scale.decode_pitch(self._pitch(**context)[0])

    def spectrum(self, context: Context, hertz: np.ndarray) -> np.ndarray:
        """Standardised, as the postfilter takes it."""
        pitch = self._scale.encode_pitch(hertz).clip(-_FAMILIAR_PITCH, _FAMILIAR_PITCH)
        return self._decoder(**context, pitch=pitch)[0]
