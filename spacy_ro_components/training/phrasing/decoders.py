"""Xie and Pan's encoder-decoders. States are (words, sentences, width)."""

import torch
from torch import Tensor, nn

from spacy_ro_components.models.networks.phrasing import CLASSES, PhraserNetwork

_FARTHEST = 12


class AlignedNetwork(PhraserNetwork):
    """A decoder reads the encoder's state for each word, and the label of the word before."""

    def __init__(self, *, features: int, width: int, views: int = 1) -> None:
        super().__init__(features=features, width=width, depth=1)
        self.decoder = nn.LSTM(views * width + CLASSES, width)

    def read(self, states: Tensor) -> Tensor:
        return states

    def scores(self, rows: Tensor, gold: Tensor | None = None) -> Tensor:
        states = self.encode(rows)
        forward, backward = states.chunk(2, dim=2)
        summary = torch.cat([forward[-1:], backward[:1]], dim=2)
        memory = summary, torch.zeros_like(summary)
        inputs = self.dropout(self.read(states))
        label = torch.zeros(1, rows.shape[1], CLASSES)
        if gold is not None:
            labels = torch.cat([label, nn.functional.one_hot(gold[:-1].clamp(min=0), CLASSES)])
            return self.output(self.decoder(torch.cat([inputs, labels], dim=2), memory)[0])
        scores = []
        for word in inputs.split(1):
            state, memory = self.decoder(torch.cat([word, label], dim=2), memory)
            scores.append(self.output(state))
            # Breaks are rare, so the likeliest label would nearly always say that none was made.
            label = scores[-1].softmax(dim=2)
        return torch.cat(scores)


class AttentionNetwork(AlignedNetwork):
    """The decoder also reads all the states, weighted by content and by distance from its word."""

    def __init__(self, *, features: int, width: int) -> None:
        super().__init__(features=features, width=width, views=2)
        self.content = nn.Linear(width, width // 4)
        self.position = nn.Embedding(2 * _FARTHEST + 1, width // 4)
        self.energy = nn.Linear(width // 4, 1, bias=False)

    def read(self, states: Tensor) -> Tensor:
        by_sentence = states.transpose(0, 1)
        places = torch.arange(len(states))
        distances = (places[None] - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        mixed = self.content(by_sentence)[:, None] + self.position(distances)
        weights = self.energy(mixed.tanh()).squeeze(3).softmax(dim=2)
        return torch.cat([states, (weights @ by_sentence).transpose(0, 1)], dim=2)
