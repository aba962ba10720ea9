"""Learning rates."""

from collections.abc import Iterable
from itertools import count

import numpy as np
from thinc.api import registry


@registry.schedules("ro.TwoSlopes.v1")
def two_slopes(
    initial_rate: float, warmup_steps: int, total_steps: int, knee: float
) -> Iterable[float]:
    """Warm up, fall to half of the rate by the share `knee` of the steps, and then to zero."""
    steps = [0, warmup_steps, max(knee * total_steps, warmup_steps), total_steps]
    for step in count():
        yield float(np.interp(step, steps, [0, initial_rate, initial_rate / 2, 0]))
