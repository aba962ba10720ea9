"""Stepping a torch network from spaCy's training loop."""

from collections.abc import Callable
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import torch
from thinc.api import Optimizer
from torch import Tensor, nn

from spacy_ro_components.files import open_output
from spacy_ro_components.models.weights import WeightsError


class Trainer:
    """Updates a network with fused AdamW, set up from the config's `[training.optimizer]`.

    Thinc's own step walks the parameters in numpy, which is slow over embedding tables.
    """

    def __init__(self, network: nn.Module) -> None:
        self.network = network
        self._optimizer = torch.optim.AdamW(network.parameters(), fused=True)
        # Without native instructions bfloat16 is emulated, and slower than float32.
        self._bfloat16 = torch.cpu._is_avx512_bf16_supported()

    def backpropagate(self, compute_loss: Callable[[], Tensor], *, dropout: float) -> float:
        self.network.train()
        for module in self.network.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        with torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16):
            loss = compute_loss()
        loss.backward()
        return loss.item()

    def step(self, settings: Optimizer) -> None:
        if settings.grad_clip:
            nn.utils.clip_grad_norm_(self.network.parameters(), settings.grad_clip, foreach=True)
        self._optimizer.param_groups[0].update(
            lr=settings.learn_rate,
            betas=(settings.b1, settings.b2),
            eps=settings.eps,
            weight_decay=settings.L2,
        )
        self._optimizer.step()
        self._optimizer.zero_grad()

    def save(self, path: Path) -> None:
        """Write the parameters at full precision, for a later run to start from."""
        state = {name: value.numpy() for name, value in self.network.state_dict().items()}
        with open_output(path) as stream:
            np.savez(stream, **state)

    def load(self, path: Path) -> None:
        try:
            with np.load(path, allow_pickle=False) as stored:
                state = {name: torch.from_numpy(stored[name]) for name in stored}
            self.network.load_state_dict(state)
        except (BadZipFile, EOFError, RuntimeError, ValueError) as error:
            raise WeightsError(f"{path} is damaged, or is of another network: {error}") from error
