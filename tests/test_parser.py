"""ro_parser, with the shipped weights."""

from itertools import product

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from spacy_ro_components.models.morphology.tagging import TagPredictor
from spacy_ro_components.models.morphology.trees import best_tree
from spacy_ro_components.pipeline.tagger import _READINGS

TEXT = "Fetele au citit cărțile din bibliotecă. Profesorul este bolnav."


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("ro_pipeline", enable=["ro_tagger", "ro_parser"])


def arcs(doc):
    return [(token.text, token.dep_, token.head.text) for token in doc if not token.is_space]


def is_tree(heads):
    ancestors = np.array(heads)
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    return len(set(ancestors.tolist())) == 1


def has_one_tree_for_each_sentence(doc):
    return all(
        is_tree([token.head.i - sentence.start for token in sentence])
        and [token for token in sentence if token.dep_ == "ROOT"] == [sentence.root]
        for sentence in doc.sents
    )


def test_a_plain_text(nlp):
    assert arcs(nlp(TEXT)) == [
        ("Fetele", "nsubj", "citit"),
        ("au", "aux", "citit"),
        ("citit", "ROOT", "citit"),
        ("cărțile", "obj", "citit"),
        ("din", "case", "bibliotecă"),
        ("bibliotecă", "nmod", "cărțile"),
        (".", "punct", "citit"),
        ("Profesorul", "nsubj", "bolnav"),
        ("este", "cop", "bolnav"),
        ("bolnav", "ROOT", "bolnav"),
        (".", "punct", "bolnav"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        " ",
        "\n\n \t\n",
        "\u200b",
        "Da",
        "\n\n  Un titlu\n\n\nși  un   text.\n  Altul. \n",
        "?! ... , ,",
        "mere, pere și " * 400,
        f"{TEXT} " * 100,
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_the_tagger_s_sentences_each_get_one_tree(nlp, text):
    doc = nlp(text)
    assert has_one_tree_for_each_sentence(doc)
    tagged = nlp(text, disable=["ro_parser"])
    assert [s.start for s in doc.sents] == [s.start for s in tagged.sents]


def test_whitespace_is_a_leaf_and_changes_nothing(nlp):
    doc = nlp(f" {TEXT.replace(' ', '  ')}\n")
    assert arcs(doc) == arcs(nlp(TEXT))
    assert not any(token.head.is_space for token in doc)


def test_the_text_is_encoded_once(nlp, monkeypatch):
    calls, encode = [], TagPredictor.__call__
    monkeypatch.setattr(TagPredictor, "__call__", lambda *args: calls.append(1) or encode(*args))
    assert len(list(nlp.pipe([TEXT] * 3))) == len(calls) == 3


def test_tokens_may_be_merged_after_tagging(nlp):
    doc = nlp("Ion Popescu citește ziarul.", disable=["ro_parser"])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert arcs(nlp.get_pipe("ro_parser")(doc))[0] == ("Ion Popescu", "nsubj", "citește")


def test_a_stored_doc_can_be_parsed_later(nlp):
    doc = Doc(nlp.vocab).from_bytes(nlp(TEXT, disable=["ro_parser"]).to_bytes())
    assert arcs(nlp.get_pipe("ro_parser")(doc)) == arcs(nlp(TEXT))


@pytest.mark.parametrize(("overwrite", "relation"), [(True, "nsubj"), (False, "mine")])
def test_overwrite(overwrite, relation):
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_parser", config={"overwrite": overwrite})
    nlp.add_pipe("ro_tagger", before="ro_parser")
    given = Doc(nlp.vocab, ["Ana", "doarme", "."], heads=[1, 1, 1], deps=["mine", "ROOT", "punct"])
    assert nlp(given)[0].dep_ == relation


def test_the_tensor_of_another_pipeline_is_left_alone(nlp):
    doc = nlp.make_doc(TEXT)
    doc.tensor = tensor = np.ones((len(doc), 3), dtype=np.float32)
    assert nlp(doc).tensor is tensor


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_best_tree_is_the_best_of_all_trees_with_its_root(size):
    words = np.arange(size)
    trees = np.array([heads for heads in product(words, repeat=size) if is_tree(heads)])
    for scores in np.random.default_rng(size).normal(size=(100, size, size)):
        root = scores.diagonal().argmax()
        rooted = trees[trees[:, root] == root]
        best = rooted[scores[words, rooted].sum(axis=1).argmax()]
        assert best_tree(scores).tolist() == best.tolist()


def test_the_tagger_keeps_no_states_for_a_disabled_parser():
    nlp = spacy.load("ro_pipeline", enable=["ro_tagger"])
    assert (doc := nlp("Copiii citesc cărți.")) not in _READINGS
    assert nlp.get_pipe("ro_parser")(doc)[1].dep_ == "ROOT"
