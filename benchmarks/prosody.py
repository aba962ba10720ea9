"""Measure each style on a text, and plot the tunes of questions, from the sound itself.

pip install -e ".[evaluate]"
python benchmarks/prosody.py TEXT.txt docs/questions.png
"""

import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from ro_tts_engine import Speaker
from ro_tts_engine.evaluation.features import FRAME_RATE, analyse, pitch_range
from ro_tts_engine.expression import STYLES

SENTENCES = "Maria vine mâine la noi.", "Maria vine mâine la noi?", "Când vine Maria la noi?"


def measure_styles(speaker: Speaker, text: str) -> None:
    print("style, words a minute, pitch range in semitones (10th to 90th centile), mean pause in s")
    for style in STYLES:
        speech = speaker.speak(text, style=style)
        semitones = pitch_range(analyse(speech.samples, speech.sample_rate))
        gaps = np.array([b.start_time - a.end_time for a, b in pairwise(speech.words)])
        pace = 60 * len(speech.words) / speech.duration
        print(f"{style:13} {pace:.0f}  {semitones:.1f}  {gaps[gaps > 0.18].mean():.2f}")


def plot_questions(speaker: Speaker, output: Path) -> None:
    figure = Figure(figsize=(10, 2.8), layout="constrained")
    for axes, text in zip(figure.subplots(1, 3, sharey=True), SENTENCES, strict=True):
        speech = speaker.speak(text, style="neutral")
        hertz = analyse(speech.samples, speech.sample_rate).pitch
        voiced = np.flatnonzero(hertz)
        axes.plot(voiced / FRAME_RATE, hertz[voiced], ".", markersize=3)
        axes.set(title=text, xlim=(0, speech.words[-1].end_time), ylim=(60, 220))
        middles = [(word.start_time + word.end_time) / 2 for word in speech.words]
        axes.set_xticks(middles, [word.text for word in speech.words])
    figure.axes[0].set_ylabel("Hz")
    figure.savefig(output, dpi=80)


if __name__ == "__main__":
    measure_styles(speaker := Speaker(), Path(sys.argv[1]).read_text(encoding="utf-8"))
    plot_questions(speaker, Path(sys.argv[2]))
