"""A training batch of the tagger and the parser, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from spacy_ro_components.models.morphology.parsing import OUTSIDE
from spacy_ro_components.models.morphology.passages import Passage
from spacy_ro_components.models.morphology.tagging import COLUMNS, EDGE, GAPS, WordReader

IGNORED = -100


@dataclass(frozen=True)
class Batch:
    """Arrays of (words, lanes). A lane is passages end to end, between edge rows."""

    rows: np.ndarray
    tags: np.ndarray
    starts: np.ndarray
    sentences: np.ndarray
    head_offsets: np.ndarray
    relations: np.ndarray

    @classmethod
    def of(
        cls,
        lanes: Sequence[Sequence[Passage]],
        read: WordReader,
        tags: Sequence[str],
        relations: Sequence[str],
    ) -> Self:
        tag_number = {tag: number for number, tag in enumerate(tags)}
        relation_number = {relation: number for number, relation in enumerate(relations)}
        shape = 1 + max(sum(map(len, lane)) + len(lane) for lane in lanes), len(lanes)
        rows = np.zeros((*shape, COLUMNS), dtype=np.int32)
        rows[..., GAPS] = EDGE
        batch = cls(rows, *(np.full(shape, v) for v in (IGNORED, IGNORED, OUTSIDE, 0, IGNORED)))
        for lane, passages in enumerate(lanes):
            first = 1
            for passage in passages:
                texts, gaps, its_tags, starts, offsets, its_relations = zip(*passage, strict=True)
                here = slice(first, first + len(passage)), lane
                rows[here] = read(texts, gaps)[1:-1]
                batch.tags[here] = [tag_number.get(tag, IGNORED) for tag in its_tags]
                batch.starts[here] = [IGNORED, *starts[1:]]
                batch.sentences[here] = first + np.cumsum(starts)
                batch.head_offsets[here] = offsets
                batch.relations[here] = [relation_number.get(r, IGNORED) for r in its_relations]
                first += len(passage) + 1
        # A word may have hung on a full stop that was dropped.
        heads = batch.head_offsets + np.arange(shape[0])[:, None]
        batch.relations[np.take_along_axis(batch.sentences, heads, 0) != batch.sentences] = IGNORED
        return batch
