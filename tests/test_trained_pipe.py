"""The shared plumbing, through a toy component that learns whether a word is capitalised."""

import pickle

import numpy as np
import pytest
import spacy
from spacy.language import Language
from spacy.training import Example

from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.weights import Weights, WeightsError
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe

torch = pytest.importorskip("torch")

from spacy_ro_components.models.networks.export import export_graph  # noqa: E402


def initials(doc):
    return np.array([ord(token.text[0]) for token in doc])


class Toy(TrainedPipe):
    factory = "toy"

    def initialize(self, get_examples, *, nlp=None):
        self.start_training(self.model.build(num_embeddings=128))

    def compute_loss(self, network, examples):
        letters = torch.from_numpy(initials(examples[0].reference))
        return torch.nn.functional.cross_entropy(network(letters), (letters < ord("a")).long())

    def export(self, network):
        samples = [{"letters": torch.arange(length)} for length in (3, 1, 40)]
        return Weights({"tags": ["lower", "upper"]}, {"toy": export_graph(network, samples)})

    def build_runtime(self, weights):
        return Graph(weights.graphs["toy"])

    def annotate(self, docs):
        for doc in docs:
            for token, scores in zip(doc, self.runtime(letters=initials(doc))[0], strict=True):
                token.tag_ = self.weights.settings["tags"][scores.argmax()]
        return docs


@Language.factory("toy")
def make_toy(nlp, name):
    return Toy(name, Architecture("torch.nn:Embedding", embedding_dim=2))


@pytest.fixture(scope="module")
def trained():
    nlp = spacy.blank("ro")
    nlp.add_pipe("toy")
    optimizer = nlp.initialize()
    optimizer.learn_rate = 0.5
    for _ in range(30):
        nlp.update([Example.from_dict(nlp.make_doc("Ana are Mere"), {})], sgd=optimizer)
    return nlp


def tags(nlp):
    return [token.tag_ for token in nlp("are Ana")]


def test_what_was_learnt_survives_disk_and_pickle(trained, tmp_path):
    trained.to_disk(tmp_path)
    assert tags(trained) == tags(spacy.load(tmp_path)) == ["lower", "upper"]
    toy = pickle.loads(pickle.dumps(trained.get_pipe("toy")))
    assert toy(trained.make_doc("Mere"))[0].tag_ == "upper"


def test_loaded_weights_cannot_be_updated(trained):
    toy = make_toy(trained, "toy").from_bytes(trained.get_pipe("toy").to_bytes())
    with pytest.raises(ValueError, match="frozen_components"):
        toy.update([])


def test_missing_weights_are_named():
    with pytest.raises(WeightsError, match=r"toy has no weights.*weights\.zip"):
        make_toy(None, "toy").to_bytes()


STORED = Weights({"a": 1}, {"g": b"graph" * 20}, {"x": np.arange(3)}).to_bytes(kind="k", version=2)


@pytest.mark.parametrize(
    ("data", "kind", "version", "message"),
    [
        (STORED[:-30], "k", 2, "file is damaged"),
        (STORED.replace(b"graphgraph", b"graphgrape", 1), "k", 2, "file is damaged"),
        (b"", "k", 2, "file is damaged"),
        (STORED, "k", 1, "version 2 of the k format, but this release reads version 1"),
        (STORED, "other", 2, "weights for k, not for other"),
    ],
    ids=["cut short", "one byte changed", "empty", "newer", "another component's"],
)
def test_unreadable_weights_are_refused(data, kind, version, message):
    with pytest.raises(WeightsError, match=message):
        Weights.from_bytes(data, kind=kind, version=version, origin="file")


def test_export_refuses_a_graph_that_fixed_a_length():
    class FixesLength(torch.nn.Module):
        def forward(self, values):
            return values / len(values.tolist())

    with pytest.raises(AssertionError, match="ONNX differs"):
        export_graph(FixesLength(), [{"values": torch.ones(length)} for length in (2, 5)])
