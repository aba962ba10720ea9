"""pyworld, without its warning about its own use of pkg_resources."""

import warnings

from spacy_ro_components.extras import needs_extra

with needs_extra("evaluate"), warnings.catch_warnings():
    warnings.filterwarnings("ignore", "pkg_resources")
    import pyworld

__all__ = ["pyworld"]
