"""Having the teacher read sentences into a corpus of aligned clips."""

import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from ro_tts_engine.frontend import PROSODIC, Frontend, load_pipeline
from ro_tts_engine.synthesis.frames import FRAME_RATE
from ro_tts_engine.synthesis.others.kokoro import spell
from ro_tts_engine.synthesis.symbols import END, PAUSE, SPACE, START, to_symbols
from ro_tts_engine.training.clips import Clip
from ro_tts_engine.training.teacher.kokoro import Kokoro
from ro_tts_engine.training.teacher.styles import blend_styles

_PROMPTS_PER_REPORT = 50


@dataclass(frozen=True, kw_only=True)
class TeacherSettings:
    styles: dict[str, float]  # the share of each of the teacher's voices
    prompts: int
    hours: float


def load_teacher(folder: Path, styles: dict[str, float]) -> Kokoro:
    return Kokoro(folder, blend_styles(folder, styles))


def record_corpus(
    teacher: Kokoro, prompts: Sequence[str], corpus: Path, *, hours: float, jobs: int
) -> None:
    """Record into `corpus` until it is `hours` long. A prompt is recorded again only if its
    pronunciation has changed, so a stopped run goes on where it was."""
    (clips := corpus / "clips").mkdir(parents=True, exist_ok=True)
    # The prompts are spelled right, and the teacher pauses only where they have a comma.
    frontend, seconds = Frontend(load_pipeline(without=["ro_diacritics", *PROSODIC])), 0.0
    torch.set_num_threads(1)

    def keep(number: int, symbols: list[str]) -> float:
        path = clips / f"{number:05}-{zlib.crc32(''.join(symbols).encode()):08x}.npz"
        if not path.exists():
            for outdated in clips.glob(f"{number:05}-*.npz"):
                outdated.unlink()
            record(teacher, prompts[number], symbols).save(path)
        return Clip.load(path).durations.sum() / FRAME_RATE

    with ThreadPoolExecutor(jobs) as pool:
        for first in range(0, len(prompts), _PROMPTS_PER_REPORT):
            symbols = {
                number: to_symbols(sentences[0])
                for number, prompt in enumerate(prompts[first:][:_PROMPTS_PER_REPORT], first)
                if len(sentences := list(frontend.read(prompt))) == 1
            }
            # After a Ctrl-C or an error, `map` drops the prompts that are still waiting.
            seconds += sum(pool.map(keep, symbols, symbols.values()))
            print(f"{seconds / 60:.1f} of {hours * 60:g} minutes recorded", flush=True)
            if seconds >= hours * 3600:
                return
    print("The prompts ran out first.")


def record(teacher: Kokoro, text: str, symbols: Sequence[str]) -> Clip:
    spelled = spell(symbols)
    spelled[1:-2] = [PAUSE + SPACE if letters == PAUSE else letters for letters in spelled[1:-2]]
    reading = teacher.read("".join(spelled).removeprefix(START).removesuffix(END))
    first_letters = np.cumsum([0, *map(len, spelled[:-1])])
    durations = np.add.reduceat(reading.durations, first_letters)
    return Clip(text, tuple(symbols), durations, reading.pitch, reading.samples)
