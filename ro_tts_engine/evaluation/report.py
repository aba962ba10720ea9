"""One HTML file with the scores, and with players, spectrograms and pitch for some sentences."""

import base64
import io
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ro_tts_engine.audio_reading import resample
from ro_tts_engine.evaluation.features import FRAME_RATE, MEL_BANDS, SAMPLE_RATE
from ro_tts_engine.evaluation.scoring import MEASURES, ClipScore, ScoredClip, summarize
from ro_tts_engine.evaluation.study import Audio, Study
from ro_tts_engine.evaluation.templates import render
from ro_tts_engine.speech import Speech
from spacy_ro_components.extras import needs_extra

with needs_extra("evaluate"):
    import librosa
    from matplotlib.figure import Figure

_PLAYER_RATE = 44_100
_TICKS_HERTZ = 500, 1000, 2000, 4000
_PANEL_INCHES = 1.45


@dataclass(frozen=True)
class Example:
    """A sentence's players, by system, and its picture, as data URLs."""

    players: dict[str, str]
    picture: str

    @classmethod
    def of(cls, clips: Sequence[ScoredClip]) -> "Example":
        return cls({clip.score.system: _player(clip.audio) for clip in clips}, _picture(clips))


def report_page(study: Study, scores: Sequence[ClipScore], examples: dict[str, Example]) -> str:
    summary = summarize(scores)
    sentences: dict[str, list[ClipScore]] = {}
    for score in scores:
        sentences.setdefault(score.sentence, []).append(score)
    used = {name for measures in summary.values() for name in measures}
    return render(
        "report.html",
        study=study,
        measures={name: title for name, title in MEASURES.items() if name in used},
        summary=summary,
        sentences=sentences,
        examples=examples,
    )


def _player(audio: Audio) -> str:
    # Through a file, since a Ctrl-C that comes while libsndfile writes through Python is lost.
    with tempfile.TemporaryDirectory() as folder:
        Speech(resample(*audio, _PLAYER_RATE), _PLAYER_RATE).save(path := Path(folder, "clip.mp3"))
        return _data_url("audio/mpeg", path.read_bytes())


def _picture(clips: Sequence[ScoredClip]) -> str:
    """Each clip's mel spectrogram, and under them all their pitch, on one time axis."""
    height = _PANEL_INCHES * (len(clips) + 1) + 0.5
    figure = Figure((10, height))
    figure.subplots_adjust(0.065, 0.5 / height, 0.99, 1 - 0.08 / height, hspace=0.08)
    *panels, melody = figure.subplots(len(clips) + 1, sharex=True)
    bands = librosa.hz_to_mel(_TICKS_HERTZ) / librosa.hz_to_mel(SAMPLE_RATE / 2) * MEL_BANDS
    for panel, clip in zip(panels, clips, strict=True):
        mel, pitch = clip.features.mel, clip.features.pitch
        times = np.arange(len(pitch)) / FRAME_RATE
        voiced = np.where((pitch > 0) & clip.features.is_speech, pitch, np.nan)
        (line,) = melody.plot(times, voiced, ".", markersize=3)
        extent = 0, times[-1], 0, MEL_BANDS
        panel.imshow(mel.T, "magma", origin="lower", aspect="auto", extent=extent)
        panel.set_yticks(bands, list(map(str, _TICKS_HERTZ)))
        panel.set_ylabel("Hz")
        label = {"facecolor": line.get_color(), "edgecolor": "white"}
        where = {"transform": panel.transAxes, "ha": "right", "va": "top"}
        panel.text(0.99, 0.92, clip.score.system, color="w", bbox=label, parse_math=False, **where)
    longest = max(len(clip.features.pitch) for clip in clips) / FRAME_RATE
    melody.set(xlim=(0, longest), xlabel="seconds", ylabel="pitch, Hz")
    figure.savefig(encoded := io.BytesIO(), format="jpeg", dpi=100, pil_kwargs={"quality": 85})
    return _data_url("image/jpeg", encoded.getvalue())


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
