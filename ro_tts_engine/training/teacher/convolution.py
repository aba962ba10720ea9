"""A long convolution in a fraction of the multiplications, by the DFT of short tiles."""

from functools import lru_cache

import torch
from torch import Tensor

_TILES_PER_PASS = 96  # So that each pass works within the processor's cache.


class TiledConvolution:
    """`conv1d` with an odd kernel and "same" padding, on a [time, channels] signal."""

    def __init__(self, weight: Tensor, bias: Tensor, dilation: int) -> None:
        self._kernel = weight.shape[2]
        self._dilation = dilation
        self._tile = 32 if self._kernel > 3 else 16
        self._into, of_kernel, self._back = _transforms(self._tile, self._kernel)
        self._weight = torch.einsum("pk,oik->pio", of_kernel, weight).contiguous()
        self._bias = bias

    def __call__(self, signal: Tensor) -> Tensor:
        length, channels = signal.shape
        dilation, step = self._dilation, self._tile - self._kernel + 1
        groups = -(-length // (step * dilation))
        margin = self._kernel // 2 * dilation
        padded = torch.nn.functional.pad(
            signal, (0, 0, margin, groups * step * dilation - length + margin)
        )
        # A dilated convolution is a plain one on each of `dilation` interleaved signals.
        tiles = padded.view(-1, dilation * channels).unfold(0, self._tile, step).permute(2, 0, 1)
        output = signal.new_empty(groups, step, dilation, len(self._bias))
        per_pass = _TILES_PER_PASS // dilation
        for first in range(0, groups, per_pass):
            part = slice(first, first + per_pass)
            spectra = self._into @ tiles[:, part].reshape(self._tile, -1)
            products = spectra.view(len(spectra), -1, channels) @ self._weight
            samples = (self._back @ products.flatten(1)).view(step, -1, *output.shape[2:])
            torch.add(samples.transpose(0, 1), self._bias, out=output[part])
        return output.flatten(0, 2)[:length]


@lru_cache
def _transforms(tile: int, kernel: int) -> tuple[Tensor, Tensor, Tensor]:
    """Matrices for which `back @ ((into @ x) * (of_kernel @ w))` correlates x with w.

    Each complex product of the two spectra is made of three real ones.
    """
    angles = torch.outer(torch.arange(tile // 2 + 1.0), torch.arange(tile)) * 2 * torch.pi / tile
    real_bins, cos, sin = angles[[0, -1]].cos(), angles[1:-1].cos(), angles[1:-1].sin()
    into = torch.cat([real_bins, cos - sin, cos, -sin])
    of_kernel = torch.cat([real_bins, cos, sin - cos, cos + sin])
    back = torch.cat([real_bins, 2 * (cos - sin), -2 * sin, -2 * cos]) / tile
    return into, of_kernel[:, :kernel], back[:, : tile - kernel + 1].T.contiguous()
