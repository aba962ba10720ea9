"""The phraser in training. Rows are (words, sentences, features)."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from spacy_ro_components.models.networks.encoders import BiLSTMEncoder
from spacy_ro_components.models.networks.export import export_graph

# No phrase break, level 2 and level 3.
CLASSES = 3
UNLABELLED = -1


class PhraserNetwork(nn.Module):
    def __init__(self, *, features: int, width: int, depth: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(features, width)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.encoder = BiLSTMEncoder(width, depth)
        self.dropout = nn.Dropout()
        self.output = nn.Linear(width, CLASSES)

    def encode(self, rows: Tensor) -> Tensor:
        return self.encoder(self.embedding(rows).sum(dim=2))

    def scores(self, rows: Tensor, gold: Tensor | None = None) -> Tensor:
        """Only a network that decodes looks at `gold`, for the label before each word."""
        return self.output(self.dropout(self.encode(rows)))

    def forward(self, rows: Tensor) -> Tensor:
        """The chance of level 2 or more, and that of level 3."""
        chances = self.scores(rows).softmax(dim=2)
        return torch.stack([1 - chances[:, :, 0], chances[:, :, 2]], dim=2)

    def loss(self, rows: Sequence[np.ndarray], levels: Sequence[Sequence[int | None]]) -> Tensor:
        """Learn from sentences of about one length, in which a level may be unknown."""
        classes = [
            torch.tensor([UNLABELLED if level is None else max(level - 1, 0) for level in each])
            for each in levels
        ]
        gold = pad_sequence(classes, padding_value=UNLABELLED)
        scores = self.scores(pad_sequence([torch.from_numpy(each) for each in rows]), gold)
        total = nn.functional.cross_entropy(
            scores.flatten(0, 1), gold.flatten(), ignore_index=UNLABELLED, reduction="sum"
        )
        return total / (gold != UNLABELLED).sum().clamp(min=1)

    def export(self, sample: np.ndarray) -> bytes:
        """`sample` holds the rows of any sentence."""
        rows = torch.from_numpy(sample)[:, None]
        return export_graph(self, [{"rows": rows.repeat(2, 1, 1)}, {"rows": rows[:1]}], int8=())
