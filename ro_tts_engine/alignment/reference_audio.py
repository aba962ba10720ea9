"""Reading the recording that speech is to copy. The usual formats need no extra."""

from os import PathLike
from pathlib import Path

import numpy as np
import soundfile

from ro_tts_engine.audio_file import AudioFileError
from ro_tts_engine.audio_limits import check_length, check_rate, to_mono
from ro_tts_engine.speech import Speech, SpeechError
from spacy_ro_components.extras import MissingExtraError

_LOWEST_RATE = 8000
_BLOCK_SAMPLES = 1 << 16
_UNKNOWN_LENGTH = 2**63 - 1  # libsndfile's SF_COUNT_MAX

Reference = str | PathLike[str] | Speech


def name_of(reference: Reference) -> str:
    return "the reference" if isinstance(reference, Speech) else str(reference)


def read_reference(reference: Reference) -> Speech:
    name = name_of(reference)
    try:
        recording = reference if isinstance(reference, Speech) else _read(Path(reference))
        check_rate(name, recording.sample_rate, _LOWEST_RATE)
        check_length(name, recording.duration)
        if (samples := np.asarray(recording.samples, np.float32)).ndim != 1:
            raise SpeechError(f"{name} must have one channel")
        return Speech(to_mono(name, samples[None]), recording.sample_rate)
    except AudioFileError as error:
        raise SpeechError(str(error)) from error


def _read(path: Path) -> Speech:
    try:
        # By descriptor, since a Ctrl-C that comes while libsndfile reads through Python is lost.
        with path.open("rb") as stream, soundfile.SoundFile(stream.fileno(), closefd=False) as file:
            check_rate(path, file.samplerate, _LOWEST_RATE)
            if file.frames != _UNKNOWN_LENGTH:
                check_length(path, file.frames / file.samplerate)
            blocks = [np.zeros(0, np.float32)]
            while len(block := file.read(_BLOCK_SAMPLES, "float32", always_2d=True)):
                check_length(path, (len(blocks) - 1) * _BLOCK_SAMPLES / file.samplerate)
                blocks.append(to_mono(path, block.T))
            return Speech(np.concatenate(blocks), file.samplerate)
    except soundfile.LibsndfileError:
        return _read_with_ffmpeg(path)


def _read_with_ffmpeg(path: Path) -> Speech:
    try:
        from ro_tts_engine.audio_reading import decode_audio
    except MissingExtraError as error:
        raise SpeechError(
            f'{path} is not audio in WAV, FLAC, OGG or MP3; the "evaluate" extra reads others'
        ) from error
    return Speech(*decode_audio(path))
