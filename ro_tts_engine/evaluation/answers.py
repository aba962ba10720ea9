"""Turning the answer files of a listening test into means with confidence intervals."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ro_tts_engine.evaluation.error_rates import count_errors
from ro_tts_engine.evaluation.intervals import Estimate, estimate
from ro_tts_engine.evaluation.kinds import PAIRED, Kind
from ro_tts_engine.evaluation.listening import ANSWERS_FORMAT, FORMAT_VERSION, KEY_FILE, KEY_FORMAT
from ro_tts_engine.evaluation.study import EvaluationError, in_words
from spacy_ro_components.decoding import read_file

_MAX_BYTES = 10_000_000
_MOST_CHARACTERS = 2000
_VALUES: dict[Kind, Sequence[float]] = {
    **dict.fromkeys([Kind.NATURALNESS, Kind.SIMILARITY], range(1, 6)),
    **dict.fromkeys(PAIRED, (0, 0.5, 1)),
    Kind.MUSHRA: range(101),
}
# ITU-R BS.1534 drops whoever rates the hidden reference under 90 in over 15% of the trials.
_REFERENCE_RATING, _LAPSES = 90, 0.15


@dataclass(frozen=True)
class Key:
    test: str
    kind: Kind
    reference: str | None
    clips: dict[str, dict[str, str]]


@dataclass(frozen=True)
class Results:
    """`rows` are by system, or pair of systems, and then by measure."""

    kind: Kind
    listeners: int
    rows: dict[str, dict[str, Estimate]]
    notes: list[str]


Answers = dict[str, Any]  # by the name of the clip


def analyse_answers(test: Path, files: Sequence[Path], *, screen: bool = True) -> Results:
    """`test` is the test's folder or its key; `files` are answer files, or folders of them."""
    key_file = test / KEY_FILE if test.is_dir() else test
    key, notes = _read_key(key_file), []
    sessions: dict[str, tuple[Path, Answers]] = {}
    for path in _json_files(files, without=key_file):
        session, answers = _read_answers(path, key)
        first, earlier = sessions.setdefault(session, (path, answers))
        if earlier != answers:
            raise EvaluationError(f"{first} and {path} are of one sitting, but differ")
        if first != path:
            notes.append(f"{path} repeats {first}, and is counted once")
    if not sessions:
        raise EvaluationError("there are no answer files")
    listeners = dict(sessions.values())
    if screen and key.kind == Kind.MUSHRA:
        for path in [
            path for path, answers in listeners.items() if _misses_reference(answers, key)
        ]:
            notes.append(f"{path} is left out: it often rates the hidden reference under 90")
            del listeners[path]
        if not listeners:
            raise EvaluationError("no listener found the hidden reference; --keep-all counts them")
    if len(listeners) == 1:
        notes.append("one listener gives no confidence interval")
    return Results(key.kind, len(listeners), _estimates(key, listeners), notes)


def _estimates(key: Key, listeners: dict[Path, Answers]) -> dict[str, dict[str, Estimate]]:
    observed: dict[str, dict[str, list[tuple[Path, float, float]]]] = {}
    for name, clip in key.clips.items():
        for listener, answers in listeners.items():
            if name in answers:
                for row, measure, total, count in _observations(key.kind, clip, answers[name]):
                    values = observed.setdefault(row, {}).setdefault(measure, [])
                    values.append((listener, total, count))
    scales = {Kind.TRANSCRIPTION: (0, np.inf), Kind.NATURALNESS: (1, 5), Kind.SIMILARITY: (1, 5)}
    scale = scales.get(key.kind, (0, 100))
    return {
        row: {
            name: found for name, values in measures.items() if (found := estimate(values, scale))
        }
        for row, measures in sorted(observed.items())
    }


def _observations(
    kind: Kind, clip: dict[str, str], value: Any
) -> Iterator[tuple[str, str, float, float]]:
    """Each is a row, a measure, a total and a count."""
    system = clip["system"]
    if kind == Kind.TRANSCRIPTION:
        # Many keyboards have no diacritics.
        errors = count_errors(clip["text"], in_words(_printable(value)), diacritics=False)
        yield system, "WER, %", 100 * errors.word_edits, errors.words
        yield system, "CER, %", 100 * errors.character_edits, errors.characters
    elif kind in PAIRED:
        for row in f"{system} against all", f"{system} against {clip['against']}":
            yield row, "score, %", 100 * value, 1
            yield row, "preferred, %", 100 * (value == 1), 1
            yield row, "no preference, %", 100 * (value == 0.5), 1
    else:
        yield system, "rating" if kind == Kind.MUSHRA else "MOS", value, 1


def _printable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which is no character."""
    return text.encode(errors="replace").decode()


def _misses_reference(answers: Answers, key: Key) -> bool:
    ratings = [answers[name] for name in answers if key.clips[name]["system"] == key.reference]
    return sum(rating < _REFERENCE_RATING for rating in ratings) > _LAPSES * len(ratings)


def _json_files(paths: Iterable[Path], *, without: Path) -> Iterator[Path]:
    for path in paths:
        found = sorted(path.rglob("[!.]*.[Jj][Ss][Oo][Nn]")) if path.is_dir() else [path]
        yield from (each for each in found if not each.samefile(without))


def _read_key(path: Path) -> Key:
    stored = _read(path, KEY_FORMAT)
    try:
        kind = Kind(stored["kind"])
        fact = "against" if kind in PAIRED else "text" if kind == Kind.TRANSCRIPTION else "sentence"
        clips = {
            name: {each: _printable(clip[each]) for each in ("system", fact)}
            for name, clip in stored["clips"].items()
        }
        return Key(stored["test"], kind, stored["reference"], clips)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise EvaluationError(f"{path} is damaged") from error


def _read_answers(path: Path, key: Key) -> tuple[str, Answers]:
    stored = _read(path, ANSWERS_FORMAT)
    if stored.get("test") != key.test:
        raise EvaluationError(f"{path} holds the answers to another test")
    session, answers = stored.get("session"), stored.get("answers")
    if not (isinstance(session, str) and isinstance(answers, dict) and answers):
        raise EvaluationError(f"{path} is damaged: it has no answers, or no session")
    for name, value in answers.items():
        if key.kind == Kind.TRANSCRIPTION:
            is_possible = isinstance(value, str) and len(value) <= _MOST_CHARACTERS
        else:
            is_possible = type(value) in (int, float) and value in _VALUES[key.kind]
        if not (is_possible and name in key.clips):
            raise EvaluationError(f"{path} is damaged: {name!r:.22} cannot have that answer")
    return session, answers


def _read(path: Path, expected: str) -> dict[str, Any]:
    text = read_file(path, _MAX_BYTES, error=EvaluationError)
    try:
        stored = json.loads(text)
    except (RecursionError, ValueError) as error:
        raise EvaluationError(f"{path} is damaged: it is not JSON") from error
    if not isinstance(stored, dict) or stored.get("format") != expected:
        raise EvaluationError(f"{path} is not a {expected} file")
    if stored.get("version") != FORMAT_VERSION:
        raise EvaluationError(
            f"{path} is in version {stored.get('version')!r:.20} of its format, "
            f"but this release reads version {FORMAT_VERSION}"
        )
    return stored
