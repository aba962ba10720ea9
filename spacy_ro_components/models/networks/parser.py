"""The parser's network: from the tagger's states to a score for every arc, and to labels.

A root is its own head, as in spaCy. Words are numbered by sentence, and the rows that frame or
pad a passage have the number `OUTSIDE`.
"""

import numpy as np
import torch
from torch import Tensor, nn

from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.morphology.parsing import OUTSIDE
from spacy_ro_components.models.networks.encoders import RunDropout
from spacy_ro_components.models.networks.export import export_graph

_NEVER = -1e4
_FARTHEST = 16
_DISTANCES = 2 * _FARTHEST + 1


def _distance_rows(offsets: Tensor) -> Tensor:
    return offsets.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST


class ArcScorer(nn.Module):
    """Biaffine scores, to which each end of an arc adds its liking for that distance."""

    def __init__(self, width: int, arc_width: int) -> None:
        super().__init__()
        self.roles = nn.Sequential(nn.Linear(width, 2 * arc_width), nn.LeakyReLU(0.1), RunDropout())
        self.wanted = nn.Linear(arc_width, arc_width)
        self.looks = nn.Linear(arc_width, _DISTANCES)
        self.reaches = nn.Linear(arc_width, _DISTANCES)
        self.sizes = [arc_width, arc_width]

    def forward(self, states: Tensor, distances: Tensor, barred: Tensor) -> tuple[Tensor, ...]:
        """Return scores (passages, dependents, heads), and the words in those two roles."""
        dependents, heads = self.roles(states).transpose(0, 1).split(self.sizes, dim=-1)
        scores = self.wanted(dependents) @ heads.transpose(1, 2) * self.sizes[0] ** -0.25
        scores = scores + self.looks(dependents).gather(2, distances)
        scores = scores + self.reaches(heads).gather(2, distances).transpose(1, 2)
        return scores.float() + barred, dependents, heads


class Labeller(nn.Module):
    def __init__(self, arc_width: int, labels: int) -> None:
        super().__init__()
        self.distances = nn.Embedding(_DISTANCES, arc_width)
        nn.init.normal_(self.distances.weight, std=0.1)
        self.dropout = nn.Dropout()
        self.output = nn.Linear(2 * arc_width, labels)
        self.sizes = [arc_width, arc_width]

    def forward(self, roles: Tensor, offsets: Tensor) -> Tensor:
        """From (words, 2 * arc_width), and the offset of each word's head, to (words, labels)."""
        dependents, heads = roles.split(self.sizes, dim=1)
        heads = heads.index_select(0, torch.arange(offsets.shape[0]) + offsets)
        summed = dependents + heads + self.distances(_distance_rows(offsets))
        return self.output(self.dropout(torch.cat([summed.relu(), dependents * heads], dim=1)))


class ArcNetwork(nn.Module):
    """Scores arcs twice: the second time, a word knows its likely head, children and siblings."""

    def __init__(self, encoder: Architecture, arc_width: int) -> None:
        super().__init__()
        self.encoder = encoder.build(dropout=RunDropout)
        width = self.encoder.width
        self.entry = nn.LayerNorm(width)
        self.bounds = nn.Parameter(0.5 * torch.randn(2, width))
        self.first_norm, self.second_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.first, self.second = ArcScorer(width, arc_width), ArcScorer(width, arc_width)
        self.family = nn.Linear(width + 3 * arc_width, width)
        self.label_roles = nn.Linear(width, 2 * arc_width)
        self.dropout = RunDropout()

    def forward(self, states: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor]:
        """Return log chances (passages, dependents, heads), and what the labeller reads."""
        _, scores, roles = self.score(states, sentences)
        return scores.log_softmax(dim=2), roles

    def score(self, states: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`states` is (words, passages, width) and `sentences` is (words, passages)."""
        numbers, places = sentences.T, torch.arange(states.shape[0])
        barred = (numbers[:, :, None] != numbers[:, None]) * _NEVER
        distances = _distance_rows(places - places[:, None]).expand_as(barred)
        states = self._read(states, sentences)

        seen = self.dropout(self.first_norm(states))
        draft, dependents, heads = self.first(seen, distances, barred)
        chances = draft.softmax(dim=2)
        children = 0.5 * (chances.transpose(1, 2) @ dependents)
        relatives = torch.cat([children, chances @ torch.cat([heads, children], dim=2)], dim=2)
        states = states + self.family(torch.cat([seen, relatives.transpose(0, 1)], dim=2)).relu()

        seen = self.dropout(self.second_norm(states))
        scores = self.second(seen, distances, barred)[0]
        return draft, scores, self.label_roles(seen).transpose(0, 1)

    def _read(self, states: Tensor, sentences: Tensor) -> Tensor:
        bounds = [sentences != sentences.roll(shift, dims=0) for shift in (1, -1)]
        states = self.entry(states) + torch.stack(bounds, dim=2).float() @ self.bounds
        states = states * (sentences != OUTSIDE)[..., None]
        # The encoder's output is the smaller of the two, and must not be drowned.
        return 0.3 * states + self.encoder(states)


class ParserNetwork(nn.Module):
    def __init__(self, *, encoder: Architecture, arc_width: int, labels: int) -> None:
        super().__init__()
        self.arcs = ArcNetwork(encoder, arc_width)
        self.labeller = Labeller(arc_width, labels)
        self.width = self.arcs.encoder.width
        self.arc_width = arc_width

    def loss(
        self, states: Tensor, sentences: np.ndarray, offsets: np.ndarray, labels: np.ndarray
    ) -> Tensor:
        """The arrays are (words, passages). A word with a negative label has no known arc."""
        draft, scores, roles = self.arcs.score(states, torch.from_numpy(sentences))
        known = torch.from_numpy(labels.T.flatten() >= 0)
        heads = torch.from_numpy((offsets.T + np.arange(len(offsets))).flatten())
        named = self.labeller(roles.flatten(0, 1), torch.from_numpy(offsets.T.flatten()))
        total = torch.zeros(())
        for weight, found, wanted in (
            (0.4, draft.flatten(0, 1), heads),
            (1.0, scores.flatten(0, 1), heads),
            (1.0, named.float(), torch.from_numpy(labels.T.flatten()).clamp(min=0)),
        ):
            losses = nn.functional.cross_entropy(found, wanted, reduction="none")
            total = total + weight * (losses * known).mean()
        return total

    def export(self) -> dict[str, bytes]:
        lengths = (9, 3, 70)
        passages = [
            {"states": torch.randn(n, 1, self.width), "sentences": torch.arange(n)[:, None] // 20}
            for n in lengths
        ]
        arcs = [
            {"roles": torch.randn(n, 2 * self.arc_width), "offsets": -torch.arange(n)}
            for n in lengths
        ]
        return {
            "arcs": export_graph(self.arcs, passages, int8=["MatMul", "LSTM"]),
            "labels": export_graph(self.labeller, arcs, int8=[]),
        }
