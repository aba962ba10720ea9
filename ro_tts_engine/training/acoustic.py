"""Training the acoustic model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, Scale
from ro_tts_engine.training.dataset import Batch, Example, collate, endless_batches
from ro_tts_engine.training.network import AcousticNetwork
from ro_tts_engine.training.optimizer import Optimizer, best_device
from ro_tts_engine.training.progress import Progress


@dataclass(frozen=True, kw_only=True)
class AcousticSettings:
    encoder_width: int
    decoder_width: int
    steps: int
    batch_frames: int
    learn_rate: float

    def build(self) -> AcousticNetwork:
        return AcousticNetwork(encoder_width=self.encoder_width, decoder_width=self.decoder_width)


def train_acoustic(
    training: Sequence[Example],
    held_out: Sequence[Example],
    scale: Scale,
    settings: AcousticSettings,
    checkpoint: Path,
    *,
    start: AcousticNetwork | None = None,
) -> AcousticNetwork:
    """Train `start`, or a new network, going on from `checkpoint` if it is there."""
    torch.manual_seed(0)
    device = best_device()
    network = (start or settings.build()).to(device)
    progress = Progress(network, checkpoint, settings.steps)
    optimizer = Optimizer(network)
    batches = endless_batches(training, scale, frames=settings.batch_frames, seed=progress.step)
    check = collate(held_out, scale).to(device)
    for warmth in progress.run(lambda: _losses(network, check)):
        torch.stack(list(_losses(network, next(batches).to(device)).values())).sum().backward()
        optimizer.step(settings.learn_rate * warmth)
    return network.cpu().eval()


def spectrum_loss(predicted: Tensor, target: Tensor) -> Tensor:
    """Absolute error, with that of its slopes in frequency and time. Silence counts for less."""
    weight = 0.25 + torch.sigmoid(4 * target[:, :ENVELOPE_POINTS].mean(1, keepdim=True) + 2)
    error = predicted - target
    across, along = error[:, :ENVELOPE_POINTS].diff(dim=1), error.diff(dim=2)
    return (
        (error.abs() * weight).mean()
        + 2 * (across.abs() * weight).mean()
        + 0.5 * (along.abs() * weight[..., 1:]).mean()
    )


def _losses(network: AcousticNetwork, batch: Batch) -> dict[str, Tensor]:
    hidden, log_durations = network.encoder(batch.ids, batch.symbol_features)
    pitch = network.pitch(hidden, batch.owner, batch.frame_features)
    spectrum = network.decoder(hidden, batch.owner, batch.frame_features, batch.pitch)
    spoken = batch.durations > 0
    wanted = batch.durations[spoken].log()
    return {
        "spectrum": spectrum_loss(spectrum, batch.spectrum),
        "duration": 0.4 * functional.smooth_l1_loss(log_durations[0, 0, spoken], wanted, beta=0.2),
        "pitch": 0.1 * functional.smooth_l1_loss(pitch, batch.pitch, beta=0.2),
    }
