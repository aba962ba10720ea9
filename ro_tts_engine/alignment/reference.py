"""Saying a text with the timing and melody of a recording of it."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ro_tts_engine.alignment.pitch import track_pitch
from ro_tts_engine.alignment.reading import Reading, end_to_end, with_pauses
from ro_tts_engine.alignment.reference_audio import Reference, name_of, read_reference
from ro_tts_engine.alignment.sound import Sound, runs
from ro_tts_engine.alignment.warping import MismatchError, Template, Warp, warp
from ro_tts_engine.expression import STYLES, perform
from ro_tts_engine.speech import NothingToSayError, Speech, SpeechError
from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, FRAME_RATE, Frames
from ro_tts_engine.synthesis.pieces import breaths
from ro_tts_engine.utterance import Sentence
from ro_tts_engine.voice import Voice

_PHONEMES_PER_SECOND = 35  # Nobody is faster.
_WORST_MISFIT = 0.83
_HERTZ = 45, 600
_SHORTEST_SILENCE = 5  # frames
# The gain in log amplitude, by the distance in frames from the nearest speech.
_FADE = (0, 1, 2, 3), (0, -1.2, -4, -16)


def imitate(
    voice: Voice,
    sentences: Iterable[Sentence],
    reference: Reference,
    *,
    speed: float,
    pitch: float,
    postfilter: bool,
) -> Iterator[Speech]:
    """The melody is moved to the middle of `voice`, whoever speaks in the recording."""
    name, recording = name_of(reference), read_reference(reference)
    hertz = track_pitch(recording.samples, recording.sample_rate)
    if np.count_nonzero(hertz) < 3:
        raise SpeechError(f"there is no voice in {name}")
    sound = Sound.of_samples(recording.samples, recording.sample_rate)
    try:
        pieces = _pieces(sentences, recording.duration)
        pieces = with_pauses(pieces, warp(Reading.by(voice, pieces).template, sound).pauses())
        frames, word_starts = _own_frames(voice, pieces, pitch, postfilter)
        path = warp(Template(Sound.of_frames(frames), word_starts), sound)
        if path.misfit() > _WORST_MISFIT:
            raise MismatchError("it says something else, or is too noisy")
    except MismatchError as error:
        raise SpeechError(f"{name} does not match the text: {error}") from error
    copied = _follow(frames, path, hertz)
    paced = copied.at(np.arange(0.5, len(hertz) / speed) * speed - 0.5)
    return _render(voice, pieces, paced, path.word_frames() / speed)


def _pieces(sentences: Iterable[Sentence], seconds: float) -> list[Sentence]:
    pieces, phonemes = [], 0
    performed = (perform(sentence, STYLES["neutral"]) for sentence in sentences if sentence.words)
    for piece in (piece for sentence in performed for piece in breaths(sentence)):
        pieces.append(piece)
        phonemes += sum(len(word.phonemes) for word in piece.words)
        if phonemes > seconds * _PHONEMES_PER_SECOND:
            raise MismatchError("it is too short")
    if not pieces:
        raise NothingToSayError("the text has nothing to say")
    return pieces


def _own_frames(
    voice: Voice, pieces: Sequence[Sentence], pitch: float, postfilter: bool
) -> tuple[Frames, np.ndarray]:
    """The frames that the voice would say, and the frame at which each word starts."""
    parts, starts, elapsed = [], [], 0
    for piece in pieces:
        delivery, plain = voice.read(piece, pitch=pitch, postfilter=postfilter)
        frames, times = delivery.apply(plain)
        parts.append(frames)
        starts.append(elapsed + np.rint(times[:, 0] * FRAME_RATE))
        elapsed += len(frames.pitch)
    return end_to_end(parts), np.concatenate(starts)


def _follow(frames: Frames, path: Warp, hertz: np.ndarray) -> Frames:
    kept = path.template.kept
    spectrum = Frames(frames.spectrum[kept], frames.pitch[kept]).at(path.places()).spectrum
    for first, last in runs(path.is_gap()):
        if last - first >= _SHORTEST_SILENCE or first == 0 or last == len(hertz):
            depths = np.minimum(np.arange(last - first), np.arange(last - first)[::-1]) + 1
            spectrum[first:last, :ENVELOPE_POINTS] += np.interp(depths, *_FADE)[:, None]
    voiced = np.flatnonzero(hertz)
    melody = np.exp(np.interp(np.arange(len(hertz)), voiced, np.log(hertz[voiced])))
    melody *= np.median(frames.pitch[kept]) / np.median(hertz[voiced])
    return Frames(spectrum, melody.clip(*_HERTZ).astype(np.float32))


def _render(
    voice: Voice, pieces: Sequence[Sentence], frames: Frames, word_frames: np.ndarray
) -> Iterator[Speech]:
    """In parts that meet in silence, so that a long text needs no more memory than a short one."""
    words = [word for piece in pieces for word in piece.words]
    first_word, first = 0, 0
    for after in np.cumsum([len(piece.words) for piece in pieces]):
        if after == len(words):
            last = len(frames.pitch)
        elif word_frames[after, 0] - word_frames[after - 1, 1] >= 2 * _SHORTEST_SILENCE:
            last = round((word_frames[after, 0] + word_frames[after - 1, 1]) / 2)
        else:
            continue
        part = Frames(frames.spectrum[first:last], frames.pitch[first:last])
        times = (word_frames[first_word:after] - first) / FRAME_RATE
        yield voice.render(words[first_word:after], part, times)
        first_word, first = after, last
