"""The respeller in training: one weight for each hashed feature."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from spacy_ro_components.linguistics.pronouncing.respelling import MARKED, STRESSED, Query
from spacy_ro_components.models.letter_features import Letters, code_points
from spacy_ro_components.models.weights import Weights

_LONGEST_GAP = np.iinfo(np.uint8).max


class RespellerNetwork(nn.Module):
    def __init__(self, *, bits: int, kept: int) -> None:
        super().__init__()
        self.bits, self.kept = bits, kept
        self.table = nn.Parameter(torch.zeros(1 << bits))
        self.dropout = nn.Dropout()

    def forward(self, rows: np.ndarray) -> Tensor:
        values = self.table.index_select(0, torch.from_numpy(rows).flatten())
        return self.dropout(values.view(rows.shape)).sum(dim=1)

    def loss(self, queries: Sequence[Query], respellings: Sequence[str]) -> Tensor:
        """Hinge losses: a word that is already right moves no weight, so few are needed."""
        letters = Letters(queries)
        gold = code_points("".join(f" {respelling} " for respelling in respellings))
        is_stressed = np.isin(gold, code_points(STRESSED))
        positions, mark_rows = letters.mark_features(np.flatnonzero(is_stressed), self.bits)

        scores = self(letters.stress_features(self.bits))
        right = torch.from_numpy(is_stressed[letters.vowels])
        words = torch.from_numpy(letters.word_of[letters.vowels])
        stress_loss = (1 + scores - scores[right][words])[~right].relu().sum()

        is_marked = np.isin(gold[positions], code_points("".join(MARKED.values())))
        mark_loss = (1 - self(mark_rows) * torch.from_numpy(2.0 * is_marked - 1)).relu().sum()
        return (stress_loss + mark_loss) / len(queries)

    def export(self) -> Weights:
        """Keep the heaviest weights, each as a byte, with a byte for the gap before it."""
        table = self.table.detach().numpy()
        sizes = np.abs(table)
        is_kept = sizes > np.partition(sizes, -self.kept - 1)[-self.kept - 1]
        is_kept[::_LONGEST_GAP] = True
        rows = np.flatnonzero(is_kept)
        values = np.round(table[rows] * (127 / max(sizes.max(), 1e-9))).astype(np.int8)
        gaps = np.diff(rows, prepend=0).astype(np.uint8)
        return Weights({"bits": self.bits}, arrays={"gaps": gaps, "values": values})
