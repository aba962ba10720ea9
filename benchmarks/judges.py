"""Score folders of speech by DNSMOS, and by a Whisper of any size.

    pip install --no-deps speechmos
    python benchmarks/judges.py FOLDER... [--whisper openai/whisper-small]

A folder is as `voice_samples.py` writes it. Both models take as long for a short clip as for a
whole window, so the clips are joined: the scores differ from those of single clips.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ro_tts_engine.audio_reading import read_audio
from ro_tts_engine.evaluation.error_rates import error_rates
from ro_tts_engine.evaluation.transcription import SAMPLE_RATE, Transcriber
from ro_tts_engine.recordings import read_recordings

WHISPER_WINDOW, DNSMOS_WINDOW = 28 * SAMPLE_RATE, int(9.01 * SAMPLE_RATE)


def joined_clips(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    texts: list[str] = []
    clips: list[np.ndarray] = []
    for entry in read_recordings(folder):
        assert entry.path is not None
        clip = read_audio(entry.path, SAMPLE_RATE)
        if clips and sum(map(len, clips)) + len(clip) > WHISPER_WINDOW:
            yield " ".join(texts), np.concatenate(clips)
            texts, clips = [], []
        texts.append(entry.text)
        clips.append(0.9 * clip / np.abs(clip).max())
    yield " ".join(texts), np.concatenate(clips)


def judge(folder: Path, transcribe: Transcriber) -> None:
    from speechmos import dnsmos  # In no extra, and --help works without it.

    texts, clips = zip(*joined_clips(folder), strict=True)
    errors = error_rates(texts, [transcribe(clip, SAMPLE_RATE) for clip in clips])
    samples = np.concatenate(clips)
    windows = samples[: len(samples) // DNSMOS_WINDOW * DNSMOS_WINDOW].reshape(-1, DNSMOS_WINDOW)
    scores = [dnsmos.run(window, SAMPLE_RATE) for window in windows]
    overall, p808 = np.mean([(each["ovrl_mos"], each["p808_mos"]) for each in scores], 0)
    print(f"{folder}  CER {errors.cer:.2f}  DNSMOS overall {overall:.2f}  P.808 {p808:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--whisper", default="openai/whisper-base")
    options = parser.parse_args()
    transcribe = Transcriber(options.whisper)
    for folder in options.folders:
        judge(folder, transcribe)


if __name__ == "__main__":
    main()
