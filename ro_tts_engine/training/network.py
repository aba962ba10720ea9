"""The acoustic model, built from Coqui's layers. Tensors are [1, channels, time]."""

import torch
from torch import Tensor, nn
from TTS.tts.layers.generic.res_conv_bn import ResidualConv1dBNBlock
from TTS.tts.layers.glow_tts.duration_predictor import DurationPredictor

from ro_tts_engine.synthesis.frames import SPECTRUM_WIDTH
from ro_tts_engine.synthesis.layout import FRAME_FEATURES, SYMBOL_FEATURES
from ro_tts_engine.synthesis.symbols import SYMBOLS

_PITCH_WIDTH = 64


def residual_stack(width: int, dilations: list[int]) -> nn.Module:
    stack = ResidualConv1dBNBlock(width, width, width, 3, dilations, len(dilations))
    for block in stack.res_blocks:
        # Each block starts close to passing its input on, which trains faster.
        nn.init.constant_(block.conv_bn_blocks[-1].norm.weight, 0.2)
    return stack


class Encoder(nn.Module):
    """Symbols to their hidden states and the logarithms of their durations."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(SYMBOLS), width)
        nn.init.normal_(self.embedding.weight, std=0.5)
        self.features = nn.Conv1d(SYMBOL_FEATURES, width, 1)
        self.stack = residual_stack(width, [1, 2, 4, 1])
        self.duration = DurationPredictor(width, width // 2, 3, 0.1)

    def forward(self, ids: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        mask = features[:, :1]
        hidden = self.stack(self.embedding(ids).transpose(1, 2) + self.features(features), mask)
        return hidden, self.duration(hidden, mask) + 1.6


class _FrameNetwork(nn.Module):
    def __init__(self, hidden: int, inputs: int, width: int, dilations: list[int], outputs: int):
        super().__init__()
        self.symbols = nn.Conv1d(hidden, width, 3, padding=1)
        self.frames = nn.Conv1d(inputs, width, 1)
        self.stack = residual_stack(width, dilations)
        self.output = nn.Conv1d(width, outputs, 1)

    def run(self, hidden: Tensor, owner: Tensor, features: Tensor) -> Tensor:
        spread = self.symbols(hidden).index_select(2, owner)
        return self.output(self.stack(spread + self.frames(features)))


class PitchPredictor(_FrameNetwork):
    """Hidden states, spread over their frames, to standardised log pitch."""

    def __init__(self, hidden: int) -> None:
        super().__init__(hidden, FRAME_FEATURES, _PITCH_WIDTH, [1, 3, 2], 1)

    def forward(self, hidden: Tensor, owner: Tensor, features: Tensor) -> Tensor:
        return self.run(hidden, owner, features)


class Decoder(_FrameNetwork):
    """Hidden states and pitch to the standardised spectrum."""

    def __init__(self, hidden: int, width: int) -> None:
        super().__init__(hidden, FRAME_FEATURES + 1, width, [1, 2, 3, 1, 1], SPECTRUM_WIDTH)

    def forward(self, hidden: Tensor, owner: Tensor, features: Tensor, pitch: Tensor) -> Tensor:
        return self.run(hidden, owner, torch.cat([features, pitch], 1))


class AcousticNetwork(nn.Module):
    def __init__(self, *, encoder_width: int, decoder_width: int) -> None:
        super().__init__()
        self.encoder = Encoder(encoder_width)
        self.pitch = PitchPredictor(encoder_width)
        self.decoder = Decoder(encoder_width, decoder_width)
