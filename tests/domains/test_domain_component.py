import pickle
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.linguistics.terms import split_sentences, terms
from spacy_ro_components.models.domains.smoothing import Smoothing
from spacy_ro_components.models.weights import WeightsError

TEXTS = {
    "news": [
        "Premierul a declarat joi că guvernul va majora pensiile de la 1 ianuarie.",
        "Poliția a reținut ieri doi suspecți, potrivit unui comunicat de presă.",
        "Compania a anunțat marți pierderi de 40 de milioane de euro.",
    ],
    "legal": [
        "Prezenta hotărâre se aplică persoanelor juridice prevăzute la art. 4.",
        "Nerespectarea acestor obligații constituie contravenție și se sancționează cu amendă.",
        "Cererea se depune la autoritatea competentă în termen de 15 zile de la comunicare.",
    ],
    "medical": [
        "Pacienții cu insuficiență renală necesită reducerea dozei.",
        "Ecografia a evidențiat o stenoză aortică severă.",
        "Tratamentul cu insulină poate produce hipoglicemie.",
    ],
    "story": [
        "Bătrânul oftă și își trase căciula pe ochi.",
        "Fata se opri în prag, tremurând, și nu zise nimic.",
        "Calul o luă încet prin pădurea întunecată.",
    ],
    "conversation": [
        "Vrei să vii cu mine la film diseară?",
        "Nu pot, îmi pare rău, am mult de lucru.",
        "Bine, te sun mâine!",
    ],
    "neutral": [
        "Un fișier este o colecție de date pe care o gestionează sistemul de operare.",
        "Fiecare proces are propriul spațiu de memorie.",
        "Comanda afișează conținutul directorului curent.",
    ],
}
MODELS = ["ro.LinearDomains.v1", "ro.RelationalNetwork.v1"]


def blank(**config):
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_domain", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return blank()


def domains_of(doc, sentences):
    starts = [doc.text.index(sentence) for sentence in sentences]
    return [doc.char_span(i, i + len(s))._.domain for i, s in zip(starts, sentences, strict=True)]


def examples_of(nlp, topics):
    return [
        Example.from_dict(nlp.make_doc(line), {"cats": {name: name == topic for name in topics}})
        for topic, lines in topics.items()
        for line in lines
    ]


def test_the_shipped_domains(nlp):
    component = nlp.get_pipe("ro_domain")
    assert set(component.labels) == set(TEXTS)
    assert len(component.to_bytes()) < 1_000_000


@pytest.mark.parametrize("domain", TEXTS)
def test_a_passage_and_a_lone_sentence(nlp, domain):
    assert nlp(" ".join(TEXTS[domain]))._.domain == domain
    assert nlp(TEXTS[domain][0])._.domain == domain


@pytest.mark.parametrize("text", ["", " ", "12", "?!", "xqz wvk", "\ud7ff\x00"])
def test_nothing_to_go_by_is_neutral(nlp, text):
    assert nlp(text)._.domain == "neutral"


def test_typing_does_not_matter():
    text = "„Țăranii și-au încheiat munca în 1907…”"
    typed = strip_diacritics(text), text.upper(), unicodedata.normalize("NFD", text), f"— {text}"
    for other in *typed, text.replace("ș", "ş"), '"Taranii si-au incheiat munca in 2024..."':
        assert terms(other) == terms(text)


def test_sentences_by_rule():
    sentences = ["Dr. Pop și I. Radu citesc art. 5.", "— Vii?", "„Da!”", "Un titlu", "Gata"]
    text = "Dr. Pop și I. Radu citesc art. 5. — Vii? „Da!” Un titlu\r\n\r\nGata\n"
    assert list(split_sentences(text)) == sentences


def test_joined_texts_switch_once(nlp):
    sentences = [*TEXTS["legal"], "* * *", *TEXTS["story"], *TEXTS["story"][:2]]
    doc = nlp("\n".join(sentences))
    assert domains_of(doc, sentences) == ["legal"] * 4 + ["story"] * 5
    assert doc._.domain == "story"


@pytest.mark.parametrize("place", [0, 2, 3])
def test_one_odd_sentence_does_not_switch(nlp, place):
    sentences = [*TEXTS["legal"]]
    sentences.insert(place, TEXTS["medical"][2])
    text = " ".join(sentences)
    assert set(domains_of(nlp(text), sentences)) == {"legal"}
    assert set(domains_of(blank(switch_cost=0)(text), sentences)) == {"legal", "medical"}


def test_no_evidence_makes_a_run_of_one_sentence():
    for logits in np.random.default_rng(0).normal(scale=20, size=(50, 30, 4)):
        lengths = [length for _, length in Smoothing().runs(logits)]
        assert sum(lengths) == 30
        assert min(lengths) > 1


def test_two_domains_can_be_unsure_too():
    assert list(Smoothing().runs(np.array([[0.0, 0.5]]))) == [(None, 1)]
    assert list(Smoothing().runs(np.array([[0.0, 2.0]]))) == [(1, 1)]


def test_the_docs_own_sentences_are_used_and_none_are_set(nlp):
    first, second = (strip_diacritics(TEXTS[name][0][:-1]).lower() for name in ("legal", "story"))
    words = f"{first} {second}".split()
    starts = [index in (0, len(first.split())) for index in range(len(words))]
    doc = blank(switch_cost=0)(Doc(nlp.vocab, words, sent_starts=starts))
    assert [sentence._.domain for sentence in doc.sents] == ["legal", "story"]
    assert not nlp(" ".join(TEXTS["news"])).has_annotation("SENT_START")


def test_a_domain_that_the_user_set_stays(nlp):
    doc = nlp.make_doc(TEXTS["legal"][0])
    assert doc._.domain is None
    doc[:2]._.domain = "story"
    assert (nlp(doc)[:2]._.domain, doc[2:]._.domain, doc[:4]._.domain) == (
        "story",
        "legal",
        "neutral",
    )
    assert blank(overwrite=True)(doc)[:2]._.domain == "legal"


@pytest.mark.parametrize("model", MODELS)
def test_trains_and_reloads(model, topics, tmp_path):
    nlp = blank(model={"@architectures": model})
    examples = examples_of(nlp, topics)
    optimizer = nlp.initialize(lambda: examples)
    losses = [nlp.update(examples, sgd=optimizer)["ro_domain"] for _ in range(10)]
    assert losses[-1] < losses[0] / 2
    assert nlp.evaluate(examples)["domain_macro_f"] == 1
    nlp.to_disk(tmp_path)
    copies = (
        spacy.load(tmp_path),
        blank().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    )
    for copy in copies:
        assert copy("Va ninge la munte.")._.domain == "vreme"


def test_misuse_is_named(topics):
    nlp = blank()
    examples = examples_of(nlp, topics)
    with pytest.raises(ValueError, match="prediction only"):
        nlp.update(examples)
    with pytest.raises(ValueError, match=r"doc\.cats"):
        nlp.initialize()
    nlp.initialize(lambda: examples)
    with pytest.raises(ValueError, match="label sport"):
        nlp.update(examples_of(nlp, {"sport": ["Gol!"]}))
    with pytest.raises(WeightsError, match="damaged"):
        nlp.get_pipe("ro_domain").from_bytes(b"nothing")
    with pytest.raises(ValueError, match="threshold"):
        blank(threshold=2)


def test_needs_nothing_of_the_training_extra():
    script = (
        "import sys; sys.modules.update(sklearn=None, scipy=None, torch=None); import spacy;"
        "nlp = spacy.blank('ro'); nlp.add_pipe('ro_domain'); print(nlp(sys.argv[1])._.domain)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, TEXTS["legal"][0]]).split() == [
        b"legal"
    ]
