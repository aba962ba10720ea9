"""Playing samples aloud as they are made."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from spacy_ro_components.cli.errors import UserError

_ADVICE = "use -o to write a file"


@contextmanager
def loudspeaker(sample_rate: int) -> Iterator[Callable[[np.ndarray], None]]:
    try:
        import sounddevice  # Loads PortAudio, which Linux users install themselves.
    except OSError as error:
        raise UserError(f"no audio device (PortAudio is not installed); {_ADVICE}") from error
    try:
        with sounddevice.OutputStream(sample_rate, channels=1, dtype="float32") as stream:

            def play(samples: np.ndarray) -> None:
                # Ctrl-C has to wait until PortAudio has taken all that it is given.
                for first in range(0, len(samples), block := sample_rate // 5):
                    stream.write(samples[first : first + block])

            yield play
    except sounddevice.PortAudioError as error:
        raise UserError(f"no audio device ({error.args[0]}); {_ADVICE}") from error
