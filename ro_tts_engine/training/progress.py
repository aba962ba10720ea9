"""Counting the steps of a training run: its rate schedule, its reports and its checkpoint."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

from ro_tts_engine.training.checkpoint import load_checkpoint, save_checkpoint

_WARM_UP_STEPS = 40
_COOLING_SHARE = 0.6
_STEPS_PER_REPORT = 50


class Progress:
    def __init__(self, network: nn.Module, checkpoint: Path, steps: int) -> None:
        self._network, self._checkpoint, self._steps = network, checkpoint, steps
        self.step = load_checkpoint(network, checkpoint) if checkpoint.exists() else 0

    def run(self, held_out_losses: Callable[[], dict[str, Tensor]]) -> Iterator[float]:
        """Yield, for each step that is left, the share of the full learning rate to use."""
        first, began = self.step, time.monotonic()
        warm_up = min(_WARM_UP_STEPS, self._steps / 10)
        if first >= self._steps:
            print(f"{self._checkpoint} is trained already; delete it to train again", flush=True)
        elif first:
            print(f"Resuming from step {first} of {self._steps}", flush=True)
        while self.step < self._steps:
            self._network.train()
            cooling = (1 - self.step / self._steps) / _COOLING_SHARE
            self.step += 1
            yield min(1, (self.step - first) / warm_up, cooling)
            if self.step % _STEPS_PER_REPORT == 0 or self.step == self._steps:
                self._network.eval()
                with torch.no_grad():
                    losses = [f"{name} {loss:.4f}" for name, loss in held_out_losses().items()]
                save_checkpoint(self._network, self.step, self._checkpoint)
                left = (time.monotonic() - began) * (self._steps - self.step) / (self.step - first)
                report = f"step {self.step} of {self._steps}:", *losses, f"{left / 60:.1f} min left"
                print(*report, sep="  ", flush=True)
