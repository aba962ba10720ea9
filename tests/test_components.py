"""What every component of the pipeline owes to spaCy's users."""

import pickle

import pytest
import spacy
from spacy import displacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Span

PIPELINE = spacy.load("ro_pipeline")
TEXTS = ["Maine mergem la tara cu 2 copii. Ce faci?", "", "Dă-mi cartea!\n\n  Am citit-o.", " "]
# What each component sets on a word, and the components that it cannot do without.
SETS = {
    "ro_diacritics": lambda token: token.doc._.original_text,
    "ro_tagger": lambda token: token.tag_,
    "ro_lemmatizer": lambda token: token.lemma_,
    "ro_parser": lambda token: token.dep_,
    "ro_domain": lambda token: token._.domain,
    "ro_normalizer": lambda token: token._.spoken,
    "ro_pronouncer": lambda token: token._.phonemes,
    "ro_breaks": lambda token: token._.break_level,
}
NEEDS = {"ro_breaks": ["ro_tagger"], "ro_lemmatizer": ["ro_tagger"], "ro_parser": ["ro_tagger"]}


def plain(value):
    """Serialising turns lists into tuples."""
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def annotation(doc):
    extensions = ["ctag", "rpos", "domain", "spoken", "syllables", "stressed", "phonemes"]
    tokens = [
        [t.text_with_ws, t.tag_, t.pos_, str(t.morph), t.lemma_, t.is_sent_start, t.head.i, t.dep_]
        + [plain(t._.get(name)) for name in [*extensions, "break_level"]]
        for t in doc
    ]
    return doc._.original_text, tokens


def annotations(nlp):
    return [annotation(nlp(text)) for text in TEXTS]


def blank_with(name):
    nlp = spacy.blank("ro")
    for factory in [*NEEDS.get(name, []), name]:
        nlp.add_pipe(factory)
    return nlp


@pytest.fixture(scope="module", params=PIPELINE.pipe_names)
def name(request):
    return request.param


@pytest.fixture(scope="module", params=[*PIPELINE.pipe_names, "all together"])
def nlp(request):
    return blank_with(request.param) if request.param in SETS else PIPELINE


def test_the_pipeline_has_its_components_in_order():
    assert PIPELINE.pipe_names == list(SETS)


def test_runs_with_no_config_in_another_pipeline(name):
    assert SETS[name](blank_with(name)(TEXTS[0])[1])


def test_can_be_excluded(name):
    left_out = [name, *(other for other, needs in NEEDS.items() if name in needs)]
    doc = spacy.load("ro_pipeline", exclude=left_out)(TEXTS[0])
    for other in PIPELINE.pipe_names:
        assert bool(SETS[other](doc[1])) == (other not in left_out)


@pytest.mark.parametrize("name", NEEDS)
def test_names_what_it_needs(name):
    nlp = spacy.blank("ro")
    nlp.add_pipe(name)
    with pytest.raises(ValueError, match=f"{name} needs {NEEDS[name][-1]}"):
        nlp(TEXTS[0])


def test_empty_doc(nlp):
    assert len(nlp("")) == 0
    assert [len(doc) for doc in nlp.pipe(["", ""])] == [0, 0]


def test_a_batch_gives_what_each_text_gives_alone(nlp):
    assert [annotation(doc) for doc in nlp.pipe(TEXTS)] == annotations(nlp)


@pytest.mark.parametrize("processes", [1, 2])
def test_as_tuples(nlp, processes):
    pairs = [(text, {"id": number}) for number, text in enumerate(TEXTS)]
    found = list(nlp.pipe(pairs, as_tuples=True, n_process=processes, batch_size=2))
    assert [context for _, context in found] == [context for _, context in pairs]
    assert [annotation(doc) for doc, _ in found] == annotations(nlp)


def test_docbin(nlp):
    stored = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    docs = DocBin().from_bytes(stored).get_docs(spacy.blank("ro").vocab)
    assert [annotation(doc) for doc in docs] == annotations(nlp)


def test_to_disk(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert annotations(spacy.load(tmp_path)) == annotations(nlp)


def test_to_bytes(nlp):
    copy = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert annotations(copy) == annotations(nlp)


def test_pickle(nlp):
    expected = annotations(nlp)
    assert annotations(pickle.loads(pickle.dumps(nlp))) == expected


def test_a_tokenised_doc_keeps_its_tokens_and_annotation(nlp):
    words = ["Ana", "s-a", "dus", "la", "Targu Mures", "in", "2020", "."]
    starts = [True, False, False, True, False, False, False, False]
    given = Doc(nlp.vocab, words, sent_starts=list(starts))
    given.ents = [Span(given, 4, 5, "LOC")]
    given.cats["travel"] = 1.0
    given.user_data["source"] = "mine"
    doc = nlp(given)
    assert [len(token) for token in doc] == [len(word) for word in words]
    assert [token.is_sent_start for token in doc] == starts
    assert [(entity.start, entity.label_) for entity in doc.ents] == [(4, "LOC")]
    assert (doc.cats, doc.user_data["source"]) == ({"travel": 1.0}, "mine")
    assert all(SETS[name](doc[2]) for name in nlp.pipe_names)


def test_matcher_and_displacy():
    doc = PIPELINE("Fetele citesc cărțile.")
    matcher = Matcher(PIPELINE.vocab)
    matcher.add("reading", [[{"LEMMA": "citi"}, {"POS": "NOUN", "_": {"ctag": "NPRY"}}]])
    assert [span.text for span in matcher(doc, as_spans=True)] == ["citesc cărțile"]
    assert "nsubj" in displacy.render(doc, style="dep")
