"""The tagger's network: word vectors, a context encoder, and heads for tags and sentences."""

import copy
import math
from collections.abc import Collection, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.morphology import tagging
from spacy_ro_components.models.morphology.batches import IGNORED, Batch
from spacy_ro_components.models.networks.encoders import FeatureEmbedding, RunDropout
from spacy_ro_components.models.networks.export import export_graph
from spacy_ro_components.models.networks.parser import ParserNetwork


def _attributes(tag: str) -> set[str]:
    """A positional tag itself, its part of speech and type, and each of its attributes."""
    if tag.isupper() and tag.isalpha():
        return {tag}
    values = [(place, value) for place, value in enumerate(tag[1:]) if value not in "-0"]
    return {tag, tag[:2], tag[:1]} | {f"{tag[0]}{place}={value}" for place, value in values}


class ComposedTable(nn.Module):
    """Each row is the sum of its parts' vectors, so a rare tag learns from its relatives."""

    membership: Tensor

    def __init__(self, rows: Sequence[Collection[str]], width: int) -> None:
        super().__init__()
        parts = {part: index for index, part in enumerate(sorted(set().union(*rows)))}
        membership = torch.zeros(len(rows), len(parts))
        for index, row in enumerate(rows):
            membership[index, [parts[part] for part in row]] = 1 / math.sqrt(len(row) or 1)
        self.register_buffer("membership", membership.to_sparse(), persistent=False)
        self.parts = nn.Parameter(0.05 * torch.randn(len(parts), width))

    def weight(self) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return torch.sparse.mm(self.membership, self.parts)


class ComposedEmbedding(ComposedTable):
    def forward(self, rows: Tensor) -> Tensor:
        return nn.functional.embedding(rows, self.weight())

    def folded(self) -> nn.Module:
        return nn.Embedding.from_pretrained(self.weight().detach())


class ComposedOutput(ComposedTable):
    def forward(self, states: Tensor) -> Tensor:
        return states @ self.weight().T

    def folded(self) -> nn.Module:
        weight = self.weight().detach()
        linear = nn.Linear(weight.shape[1], weight.shape[0], bias=False)
        linear.weight = nn.Parameter(weight)
        return linear


class TaggerNetwork(nn.Module):
    def __init__(
        self,
        *,
        encoder: Architecture,
        embedding_width: int,
        tags: Sequence[str],
        feature_counts: Sequence[int],
        ambiguity_classes: Sequence[Collection[str]],
        vectors: np.ndarray,
    ) -> None:
        super().__init__()
        self.encoder = encoder.build(dropout=RunDropout)
        width = self.encoder.width
        self.spelling = FeatureEmbedding(feature_counts, embedding_width, doubt=3)
        self.ambiguity = ComposedEmbedding(
            [set().union(*map(_attributes, readings)) for readings in ambiguity_classes],
            embedding_width,
        )
        self.vectors = nn.Embedding.from_pretrained(torch.tensor(np.pad(vectors, ((1, 0), (0, 0)))))
        self.gaps = nn.Embedding(tagging.EDGE + 1, embedding_width)
        nn.init.normal_(self.gaps.weight, std=0.05)
        self.mix = nn.Linear(3 * embedding_width + vectors.shape[1], width)
        self.norm = nn.LayerNorm(width)
        self.hidden = nn.Linear(2 * width, width)
        self.tags = ComposedOutput([_attributes(tag) for tag in tags], width)
        self.starts = nn.Linear(width, 1)
        self.dropout = RunDropout()
        self.parser: ParserNetwork | None = None

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From (words, passages, columns) to tag scores, sentence scores and the parser's input."""
        words = self.embed(rows)
        encoded = self.encoder(words)
        hidden = self.hidden(self.dropout(torch.cat([words, encoded], dim=-1))).relu()
        return self.tags(hidden), self.starts(hidden)[..., 0], encoded + 0.5 * hidden

    def embed(self, rows: Tensor) -> Tensor:
        spelling = self.spelling(rows[..., : tagging.AFFIXES.stop])
        views = [
            self._sometimes(spelling[:, :, tagging.FORMS].sum(dim=2), hidden=0.15),
            spelling[:, :, tagging.AFFIXES].sum(dim=2) + self.gaps(rows[..., tagging.GAPS]),
            self._sometimes(self.ambiguity(rows[..., tagging.AMBIGUITY]), hidden=0.1),
            self._sometimes(self.vectors(rows[..., tagging.VECTOR]), hidden=0.15),
        ]
        return self.norm(self.mix(torch.cat(views, dim=-1)))

    def _sometimes(self, view: Tensor, *, hidden: float) -> Tensor:
        return view * (torch.rand(*view.shape[:-1], 1) > hidden) if self.training else view

    def loss(self, batch: Batch) -> Tensor:
        tag_scores, start_scores, states = self(torch.from_numpy(batch.rows))
        tag_loss = nn.functional.cross_entropy(
            tag_scores.flatten(0, 1).float(),
            torch.from_numpy(batch.tags).flatten(),
            ignore_index=IGNORED,
            label_smoothing=0.05,
            reduction="sum",
        )
        wanted = torch.from_numpy(batch.starts)
        start_loss = nn.functional.binary_cross_entropy_with_logits(
            start_scores.float(), wanted.float(), weight=wanted != IGNORED, reduction="sum"
        )
        loss = (tag_loss + 2 * start_loss) / batch.tags.size
        if self.parser is None:
            return loss
        return loss + self.parser.loss(states, batch.sentences, batch.head_offsets, batch.relations)

    def export(self) -> bytes:
        folded = copy.deepcopy(self)
        folded.add_module("ambiguity", self.ambiguity.folded())
        folded.add_module("tags", self.tags.folded())
        shapes = [(length, 1, tagging.COLUMNS) for length in (9, 3, 70)]
        return export_graph(folded, [{"rows": torch.zeros(s, dtype=torch.int32)} for s in shapes])
