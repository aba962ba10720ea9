"""Starting and ending quickly. All this changes the whole process, so only our programs do it."""

import atexit
import gc
import importlib
import importlib.util
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def starting(name: str) -> Iterator[None]:
    """Ctrl-C gets its one line while the program is still being imported, too."""
    try:
        yield
    except KeyboardInterrupt:
        print(f"{name}: interrupted", file=sys.stderr)
        raise SystemExit(128 + signal.SIGINT) from None


def lighten_process() -> None:
    # Imports and models make objects that all live to the end: searching them is wasted.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # For `spacy.info` alone, `import spacy` would load all its commands and two HTTP clients.
    stand_in = ModuleType("spacy.cli.info")
    vars(stand_in)["info"] = None
    sys.modules.setdefault(stand_in.__name__, stand_in)


def keep_torch_from_spacy() -> None:
    """spaCy imports torch wherever it is installed, which would double our start-up and memory."""
    if "torch" not in sys.modules and importlib.util.find_spec("torch"):
        sys.modules["torch"] = None  # type: ignore[assignment]
        importlib.import_module("thinc.compat")
        del sys.modules["torch"]
