"""Running an ONNX graph."""

import numpy as np


class Graph:
    """An ONNX graph on one thread: `outputs = graph(name=array, ...)`. Threads may share it."""

    def __init__(self, serialized: bytes) -> None:
        # Imported late, since every spaCy pipeline imports this plugin's components.
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # For Windows, and if it was imported before us.
        options = onnxruntime.SessionOptions()
        # The graphs are small: more threads would only spin, and would not survive a fork.
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # Shapes differ from call to call.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            serialized,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # Slower than the two that it joins.
            enable_fallback=False,  # Or a damaged graph is tried twice, and reported on stdout.
        )

    def __call__(self, **inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, inputs)
