"""A network part of the way through its training, stored as models are: with no pickle."""

from pathlib import Path

import torch
from torch import nn

from spacy_ro_components.files import atomic_output
from spacy_ro_components.models.weights import Weights, WeightsError, damage_in

SUFFIX = ".checkpoint"
_KIND, _VERSION = "checkpoint", 1


def save_checkpoint(network: nn.Module, step: int, path: Path) -> None:
    arrays = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    with atomic_output(path) as draft:
        stored = Weights({"step": step}, arrays=arrays)
        draft.write_bytes(stored.to_bytes(kind=_KIND, version=_VERSION))


def load_checkpoint(network: nn.Module, path: Path) -> int:
    """Put the stored weights into `network`, and return their step."""
    if not path.exists():
        raise WeightsError(f"{path} is missing; train first")
    try:
        stored = Weights.from_file(path, kind=_KIND, version=_VERSION)
        state = network.state_dict()
        if {n: a.shape for n, a in stored.arrays.items()} != {n: t.shape for n, t in state.items()}:
            raise WeightsError(f"{path} holds a network of another shape")
        with damage_in(str(path)):
            network.load_state_dict({name: torch.tensor(a) for name, a in stored.arrays.items()})
            return int(stored.settings["step"])
    except WeightsError as error:
        raise WeightsError(f"{error}; delete it to train from the start") from error
