"""The measures of every clip of a study, and their means."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field

import numpy as np

from ro_tts_engine.evaluation.distortion import compare
from ro_tts_engine.evaluation.error_rates import Errors, count_errors, plain
from ro_tts_engine.evaluation.features import Features, SilenceError, analyse, pitch_range
from ro_tts_engine.evaluation.intervals import Estimate, estimate
from ro_tts_engine.evaluation.study import Audio, EvaluationError, Study, in_words

MEASURES = {
    "mcd": "MCD, dB",
    "msd": "MSD, dB",
    "f0_hertz": "F0 RMSE, Hz",
    "f0_cents": "F0 RMSE, cents",
    "voicing": "voicing error, %",
    "pitch_range": "pitch range, semitones",
    "wer": "WER, %",
    "cer": "CER, %",
}


@dataclass(frozen=True)
class ClipScore:
    """`figures` has those of `MEASURES` that could be had."""

    sentence: str
    system: str
    figures: dict[str, float]
    heard: str | None = None
    errors: Errors = field(default_factory=Errors)


@dataclass(frozen=True)
class ScoredClip:
    score: ClipScore
    audio: Audio
    features: Features


def score_study(
    study: Study, transcribe: Callable[[np.ndarray, int], str] | None = None
) -> Iterator[list[ScoredClip]]:
    """Yield each sentence as all the systems say it, the reference first."""
    for sentence, text in study.texts.items():
        clips: list[ScoredClip] = []
        for system in study.systems:
            audio = study.audio(system, sentence)
            try:
                features = analyse(*audio)
            except SilenceError as error:  # All of its sound is too high to be analysed.
                raise EvaluationError(f"{sentence} of {system} is silent") from error
            figures = (
                asdict(compare(clips[0].features, features)) if clips and study.reference else {}
            )
            figures["pitch_range"] = pitch_range(features)
            heard, errors = None, Errors()
            if transcribe and plain(text):
                heard = transcribe(*audio)
                errors = count_errors(in_words(text), heard)
                figures |= {"wer": errors.wer, "cer": errors.cer}
            known = {name: figure for name, figure in figures.items() if not np.isnan(figure)}
            score = ClipScore(sentence, system, known, heard, errors)
            clips.append(ScoredClip(score, audio, features))
        yield clips


def summarize(scores: Iterable[ClipScore]) -> dict[str, dict[str, Estimate]]:
    """By system and measure. The error rates weigh each clip by its length; the rest do not."""
    observed: dict[str, dict[str, list[tuple[str, float, float]]]] = {}
    for score in scores:
        sizes = {"wer": score.errors.words, "cer": score.errors.characters}
        measures = observed.setdefault(score.system, {name: [] for name in MEASURES})
        for name, figure in score.figures.items():
            size = sizes.get(name, 1)
            measures[name].append((score.sentence, figure * size, size))
    return {
        system: {
            name: found
            for name, values in measures.items()
            if (found := estimate(values, (0, 100 if name == "voicing" else np.inf)))
        }
        for system, measures in observed.items()
    }
