"""The associative relational network of Alías, Sevillano and Socoró (2006).

A text is a graph with a node for each term and a directed edge for each pair of neighbours.
It goes to the domain whose graph is most like its own.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from itertools import chain
from typing import Literal, NamedTuple, Self, get_args
from zlib import crc32

import numpy as np

from spacy_ro_components.linguistics.terms import terms
from spacy_ro_components.models.weights import Weights

METHOD = "arn"
Space = Literal["full", "reduced"]
Weighting = Literal["tfidf", "iwf"]
Similarity = Literal["cosine", "pl", "cpl"]

# A node's key is its term's hash; an edge's has the hash of its first term above that.
_FIRST_EDGE_KEY = np.uint64(1 << 32)
# Where no domain has any edge of a text, PL and cPL tie, and the cosine decides.
_TIE_BREAK = 1e-6
# Turns a share of the best similarity into a logit.
_SHARPNESS = 5.0


@dataclass(frozen=True)
class Variant:
    space: Space = "full"
    weighting: Weighting = "tfidf"
    cooccurrences: bool = True
    similarity: Similarity = "cpl"

    def __post_init__(self) -> None:
        for option in fields(self):
            allowed = get_args(option.type) or (True, False)
            if (value := getattr(self, option.name)) not in allowed:
                raise ValueError(f"{option.name} must be one of {allowed}, not {value!r}")


class _Graphs(NamedTuple):
    """Several texts. An entry is a distinct node or edge of one of them."""

    keys: np.ndarray  # The distinct keys of all the texts, sorted.
    entry_key: np.ndarray  # Index into `keys`.
    entry_text: np.ndarray
    entry_count: np.ndarray
    path_key: np.ndarray  # Every edge, in the order of reading.
    path_text: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        split = list(map(terms, texts))
        lengths = np.array(list(map(len, split)), dtype=np.int64)
        encoded = (term.encode(errors="replace") for term in chain.from_iterable(split))
        # No hash may be 0, or its edges would pass for nodes.
        nodes = np.fromiter(map(crc32, encoded), dtype=np.uint64) | np.uint64(1)
        text = np.repeat(np.arange(len(texts)), lengths)
        joined = text[1:] == text[:-1]
        edges, path_text = (nodes[:-1] * _FIRST_EDGE_KEY + nodes[1:])[joined], text[1:][joined]
        keys, key = np.unique(np.concatenate([nodes, edges]), return_inverse=True)
        pairs = key * len(texts) + np.concatenate([text, path_text])
        entries, counts = np.unique(pairs, return_counts=True)
        return cls(
            keys, *divmod(entries, len(texts)), counts, key[len(nodes) :], path_text, lengths
        )


@dataclass(frozen=True)
class Network:
    """The global network, with what each domain has of it."""

    keys: np.ndarray
    counts: np.ndarray  # (keys, domains)
    document_counts: np.ndarray  # (keys,)
    documents: np.ndarray  # A scalar.

    @classmethod
    def build(cls, texts: Sequence[str], labels: Sequence[int], domains: int) -> Self:
        graphs = _Graphs.of(texts)
        if not len(graphs.keys):
            raise ValueError("the training texts are empty")
        counts = np.zeros((len(graphs.keys), domains), dtype=np.int32)
        cells = graphs.entry_key, np.asarray(labels)[graphs.entry_text]
        np.add.at(counts, cells, graphs.entry_count.astype(np.int32))
        in_texts = np.bincount(graphs.entry_key).astype(np.int32)
        return cls(graphs.keys, counts, in_texts, np.array(len(texts)))


class Patterns:
    """The domains' vectors under one weighting."""

    def __init__(self, network: Network, weighting: Weighting) -> None:
        self.network, self.weighting = network, weighting
        nodes = int(network.keys.searchsorted(_FIRST_EDGE_KEY))
        self._idf = np.log(network.documents / network.document_counts)
        counts = network.counts[:nodes]
        self._vectors = self._weigh_edges(network.counts)
        self._vectors[:nodes] = self._weigh(counts, counts.sum(axis=0), self._idf[:nodes, None])
        squares = np.square(self._vectors)
        self._node_squares, self._edge_squares = squares[:nodes].sum(0), squares[nodes:].sum(0)

    def compare(self, texts: Sequence[str]) -> "Comparison":
        graphs, keys = _Graphs.of(texts), self.network.keys
        row = np.minimum(keys.searchsorted(graphs.keys), len(keys) - 1)
        is_known = keys[row] == graphs.keys
        present = (self.network.counts[row] > 0) & is_known[:, None]
        row, known = row[graphs.entry_key], is_known[graphs.entry_key, None]
        is_edge = graphs.keys[graphs.entry_key] >= _FIRST_EDGE_KEY
        idf = np.where(known[:, 0], self._idf[row], np.log(self.network.documents))
        weighed = self._weigh(graphs.entry_count, graphs.lengths[graphs.entry_text], idf)
        own = np.where(is_edge, self._weigh_edges(graphs.entry_count), weighed)[:, None]
        theirs = self._vectors[row] * known

        def summed(values: np.ndarray) -> np.ndarray:
            groups = is_edge * len(texts) + graphs.entry_text
            return _sum_by(groups, values, 2 * len(texts)).reshape(2, len(texts), -1)

        shared = present[graphs.path_key]
        return Comparison(
            products=summed(own * theirs),
            text_squares={"full": summed(own**2 * known), "reduced": summed(own**2)},
            domain_squares={
                "full": np.stack([self._node_squares, self._edge_squares])[:, None],
                "reduced": summed(theirs**2),
            },
            factors={
                "cosine": np.ones(1),
                "pl": _longest_run(graphs, present) / np.maximum(graphs.lengths, 1)[:, None],
                "cpl": _sum_by(graphs.path_text, shared, len(texts))
                / np.maximum(graphs.lengths - 1, 1)[:, None],
            },
        )

    def _weigh(self, counts: np.ndarray, words: np.ndarray, idf: np.ndarray) -> np.ndarray:
        if self.weighting == "tfidf":
            return counts * idf
        return np.log(np.maximum(words, 1) / np.maximum(counts, 1)) * (counts > 0)

    def _weigh_edges(self, counts: np.ndarray) -> np.ndarray:
        if self.weighting == "tfidf":
            return counts.astype(np.float64)
        # IWF is a logarithm. Beside it, the raw counts of a large corpus would drown the nodes.
        return np.log(np.maximum(counts, 1)) + (counts > 0)


@dataclass(frozen=True)
class Comparison:
    """Texts against domains. The sums have the shape (nodes then edges, texts, domains)."""

    products: np.ndarray
    text_squares: dict[Space, np.ndarray]
    domain_squares: dict[Space, np.ndarray]
    factors: dict[Similarity, np.ndarray]

    def similarities(self, variant: Variant) -> np.ndarray:
        """Of shape (texts, domains). The weighting is that of the patterns."""
        sums = self.products, self.text_squares[variant.space], self.domain_squares[variant.space]
        product, own, theirs = (s.sum(axis=0) if variant.cooccurrences else s[0] for s in sums)
        cosine = product / np.maximum(np.sqrt(own * theirs), 1e-12)
        return cosine * np.maximum(self.factors[variant.similarity], _TIE_BREAK)


class ARNLogits:
    def __init__(self, weights: Weights) -> None:
        self._variant = Variant(**weights.settings["variant"])
        self._patterns = Patterns(Network(**weights.arrays), self._variant.weighting)

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        found = self._patterns.compare(sentences).similarities(self._variant)
        return _SHARPNESS * found / np.maximum(found.max(axis=1, keepdims=True), 1e-12)


class ARNLearner:
    """Gathers sentences. One that comes again counts once, so more epochs change nothing."""

    def __init__(self, domains: Sequence[str], *, variant: Variant | None = None) -> None:
        self.domains = list(domains)
        self._variant = variant or Variant()
        self._seen: dict[tuple[str, int], None] = {}

    def learn(self, sentences: Sequence[str], labels: Sequence[int], *, drop: float = 0.0) -> float:
        """Return the number of new sentences: counting has no loss."""
        before = len(self._seen)
        self._seen.update(dict.fromkeys(zip(sentences, labels, strict=True)))
        return len(self._seen) - before

    def export(self) -> Weights:
        texts, labels = [text for text, _ in self._seen], [label for _, label in self._seen]
        return Weights(
            {"method": METHOD, "domains": self.domains, "variant": asdict(self._variant)},
            arrays=vars(Network.build(texts, labels, len(self.domains))),
        )


def _sum_by(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.stack([np.bincount(groups, column, size) for column in values.T], axis=1)


def _longest_run(graphs: _Graphs, present: np.ndarray) -> np.ndarray:
    """The most consecutive terms of each text that each domain's edges also join."""
    shared = present[graphs.path_key]
    position = np.arange(len(shared))[:, None]
    first = graphs.path_text.searchsorted(graphs.path_text)[:, None]
    # A miss is assumed before each text, so that no run crosses from one into the next.
    last_miss = np.maximum.accumulate(np.where(shared, first - 1, position), axis=0)
    edges = np.zeros((len(graphs.lengths), present.shape[1]), dtype=np.int64)
    np.maximum.at(edges, graphs.path_text, position - last_miss)
    has_term = _sum_by(graphs.entry_text, present[graphs.entry_key], len(edges)) > 0
    return edges + has_term
