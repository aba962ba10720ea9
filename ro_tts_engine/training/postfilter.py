"""The postfilter, which gives back the contrast that the acoustic model averages away."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, Scale
from ro_tts_engine.training.dataset import Example, collate
from ro_tts_engine.training.network import AcousticNetwork

_TAPS = 9
_WINDOW = 32
_EXAMPLES = 200


class Postfilter(nn.Module):
    """A short filter in time for each cepstral coefficient of the envelope."""

    def __init__(self, mean: Tensor, filters: Tensor) -> None:
        super().__init__()
        self.cosines = nn.Buffer(_cosine_basis())
        self.mean = nn.Buffer(mean)
        self.filters = nn.Buffer(filters[:, None])

    def forward(self, spectrum: Tensor) -> Tensor:
        envelope, noise = spectrum[:, :ENVELOPE_POINTS], spectrum[:, ENVELOPE_POINTS:]
        cepstrum = functional.pad(
            self.cosines @ envelope - self.mean, (_TAPS // 2,) * 2, "replicate"
        )
        filtered = functional.conv1d(cepstrum, self.filters, groups=ENVELOPE_POINTS)
        return torch.cat([self.cosines.T @ (filtered + self.mean), noise], 1)


@torch.no_grad()
def fit_postfilter(
    network: AcousticNetwork, examples: Sequence[Example], scale: Scale, *, largest_gain: float
) -> Postfilter:
    """Fit the filters that give the model's speech the modulation spectrum of the teacher's."""
    batch = collate(examples[-_EXAMPLES:], scale)
    hidden, _ = network.encoder(batch.ids, batch.symbol_features)
    predicted = network.decoder(hidden, batch.owner, batch.frame_features, batch.pitch)
    ours, theirs = (_cosine_basis() @ s[0, :ENVELOPE_POINTS] for s in (predicted, batch.spectrum))
    mean = theirs.mean(1, keepdim=True)
    gains = (_modulation(theirs - mean) / _modulation(ours - mean)).clamp(1, largest_gain)
    responses = torch.fft.irfft(gains).roll(_TAPS // 2, 1)[:, :_TAPS]
    return Postfilter(mean, responses * torch.hann_window(_TAPS + 1)[1:])


def _modulation(cepstrum: Tensor) -> Tensor:
    """[coefficients, rates]: how strongly each coefficient moves at each rate."""
    window = torch.hann_window(_WINDOW)
    spectra = torch.stft(cepstrum, _WINDOW, _WINDOW // 2, window=window, return_complex=True)
    return spectra.abs().square().mean(2).sqrt()


def _cosine_basis() -> Tensor:
    places = torch.arange(ENVELOPE_POINTS)
    basis = torch.cos(torch.outer(places, places + 0.5) * torch.pi / ENVELOPE_POINTS)
    return basis / basis.norm(dim=1, keepdim=True)
