"""`nlp.pipe` on several threads, for a pipeline whose components they may share, as ours."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from spacy.language import Language
from spacy.util import minibatch

from spacy_ro_components.cores import map_ahead


def pipe(
    nlp: Language, items: Iterable[Any], *, batch_size: int, threads: int, **options: Any
) -> Iterator[Any]:
    def annotate(batch: list[Any]) -> list[Any]:
        return list(nlp.pipe(batch, batch_size=batch_size, **options))

    return chain.from_iterable(map_ahead(annotate, minibatch(items, batch_size), threads))
