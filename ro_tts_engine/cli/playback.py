"""Playing samples aloud as they are made."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from spacy_ro_components.cli.errors import UserError

_ADVICE = "use -o to write a file"


@contextmanager
def loudspeaker(sample_rate: int) -> Iterator[Callable[[np.ndarray], object]]:
    try:
        import sounddevice  # Loads PortAudio, which Linux users install themselves.
    except OSError as error:
        raise UserError(f"no audio device (PortAudio is not installed); {_ADVICE}") from error
    try:
        with sounddevice.OutputStream(sample_rate, channels=1, dtype="float32") as stream:
            yield stream.write
    except sounddevice.PortAudioError as error:
        raise UserError(f"no audio device ({error.args[0]}); {_ADVICE}") from error
