"""ro_domain: the kind of text that each sentence belongs to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, pairwise, repeat
from typing import Any, Self

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from spacy_ro_components.linguistics.terms import sentence_starts
from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.domains import architectures  # noqa: F401
from spacy_ro_components.models.domains.detector import (
    FORMAT_VERSION,
    KIND,
    NEUTRAL,
    Detector,
    Learner,
)
from spacy_ro_components.models.domains.smoothing import Smoothing
from spacy_ro_components.models.weights import Weights
from spacy_ro_components.pipeline.columns import text_of
from spacy_ro_components.pipeline.extensions import set_token_values
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe


class DomainClassifier(TrainedPipe[Detector]):
    """It learns from `doc.cats` in numpy, so it needs no torch even to be trained."""

    factory = KIND
    format_version = FORMAT_VERSION

    def __init__(
        self, name: str, model: Architecture, smoothing: Smoothing, *, overwrite: bool = False
    ) -> None:
        super().__init__(name, model, scorer=score_domains)
        self.smoothing = smoothing
        self.overwrite = overwrite
        self._learner: Learner | None = None

    @cached_property
    def weights(self) -> Weights:
        return super().weights if self._learner is None else self._learner.export()

    def read_labels(self) -> Iterable[str]:
        return (self._learner or self.runtime).domains

    def build_runtime(self, weights: Weights) -> Detector:
        return Detector(weights, self.smoothing)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        for doc in filter(len, docs):
            self.set_annotations(doc, self.predict(doc))
        return docs

    def predict(self, doc: Doc) -> list[str]:
        """A domain for each token."""
        sentences, lengths = _sentences(doc)
        return list(chain.from_iterable(map(repeat, self.runtime(sentences), lengths)))

    def set_annotations(self, doc: Doc, domains: list[str]) -> None:
        set_token_values(doc, "domain", domains, overwrite=self.overwrite)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        names = set(labels or (name for eg in get_examples() for name in eg.reference.cats))
        if not names:
            raise ValueError(f"{self.name} needs examples with doc.cats to be trained")
        # A lone domain is told from nothing but the lack of one.
        self._learner = self.model.build(
            domains=sorted(names | {NEUTRAL} if len(names) < 2 else names)
        )
        self._forget_weights()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        if self._learner is None:
            return super().update(examples)  # Which says why it cannot.
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        sentences: list[str] = []
        labels: list[int] = []
        for reference in (eg.reference for eg in examples if len(eg.reference)):
            if (domain := _gold_domain(reference)) is not None:
                if domain not in self._learner.domains:
                    raise ValueError(f"{self.name} was not initialized with the label {domain}")
                sentences += _sentences(reference)[0]
                labels += [self._learner.domains.index(domain)] * (len(sentences) - len(labels))
        if sentences:
            losses[self.name] += self._learner.learn(sentences, labels, drop=drop)
            self._forget_weights()
        return losses

    def _adopt(self, weights: Weights) -> Self:
        self._learner = None
        return super()._adopt(weights)


def _sentences(doc: Doc) -> tuple[list[str], list[int]]:
    """Each sentence's text and number of tokens. A Doc with no sentences is cut by rule."""
    text, (offsets, flags) = text_of(doc), doc.to_array([IDX, SENT_START]).astype(np.int64).T
    if flags[1:].any():
        firsts = np.flatnonzero(flags == 1)
    else:
        firsts = offsets.searchsorted(sentence_starts(text))
    edges = sorted({0, *firsts.tolist(), len(doc)})
    places = [*offsets[edges[:-1]].tolist(), len(text)]
    return [text[a:b] for a, b in pairwise(places)], [b - a for a, b in pairwise(edges)]


def _gold_domain(doc: Doc) -> str | None:
    return max(doc.cats, key=doc.cats.__getitem__) if any(doc.cats.values()) else None


def score_domains(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        if (gold := _gold_domain(example.reference)) is not None:
            if (found := example.predicted._.domain) == gold:
                scores[gold].tp += 1
            else:
                scores[gold].fn += 1
                scores[found].fp += 1
    by_domain = {name: score.to_dict() for name, score in scores.items() if score.tp + score.fn}
    mean = float(np.mean([each["f"] for each in by_domain.values()])) if by_domain else None
    return {"domain_macro_f": mean, "domain_per_type": by_domain}


@Language.factory(
    "ro_domain",
    assigns=["token._.domain", "span._.domain", "doc._.domain"],
    default_config={
        "model": {"@architectures": "ro.LinearDomains.v1"},
        "switch_cost": Smoothing.switch_cost,
        "threshold": Smoothing.threshold,
        "overwrite": False,
    },
    default_score_weights={"domain_macro_f": 1.0, "domain_per_type": None},
)
def make_domain(
    nlp: Language,
    name: str,
    model: Architecture,
    switch_cost: float,
    threshold: float,
    overwrite: bool,
) -> DomainClassifier:
    return DomainClassifier(name, model, Smoothing(switch_cost, threshold), overwrite=overwrite)
