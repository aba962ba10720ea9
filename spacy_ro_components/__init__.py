"""spaCy components for Romanian text and speech."""

import os

# ONNX Runtime reports its use to its maker, unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
