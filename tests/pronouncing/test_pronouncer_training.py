"""The lexicon that the respeller learns from, its training and its evaluation."""

import json
import lzma
import os
from collections import Counter
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.linguistics.pronouncing.word_classes import PERFECT, PRESENT
from spacy_ro_components.training.pronouncing import racai
from spacy_ro_components.training.pronouncing.__main__ import evaluate
from spacy_ro_components.training.pronouncing.lexicon import (
    PARADIGMS,
    WIKTIONARY,
    Entry,
    build_lexicon,
    read_listed_words,
)
from spacy_ro_components.training.pronouncing.paradigms import inflect_nominal, inflect_verb
from spacy_ro_components.training.pronouncing.weighting import TREEBANK, weigh
from spacy_ro_components.training.pronouncing.wiktionary import respell

CONFIG = Path(__file__).parents[2] / "configs" / "pronouncer.cfg"


def write(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = "".join(row.replace("|", "\t") + "\n" for row in rows).encode()
    path.write_bytes(lzma.compress(content) if path.suffix == ".xz" else content)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write(folder / WIKTIONARY, "zorbă|ˈ z o r b ə")
    write(folder / PARADIGMS, "zorbelor|zorbă|Sfp3gac000", "zurmale|zurma|Sfp3anc000")
    scored = folder / racai.FOLDER
    write(scored / "stress.test.tsv.xz", "casă|N|1|c'asă", "masă|N|3|mas'ă")
    write(scored / "syllables.tsv.xz", "casă|ca-să|", "etc.|etc.|")
    write(scored / "g2p_aligned.test.tsv", "studiu|s t u d i w", "chem|k - e m")
    return folder


@pytest.mark.parametrize(
    ("word", "transcription", "expected"),
    [
        ("lupi", "ˈ l u p ʲ", "lUpĭ"),
        ("ciur", "t͡ʃ u r", "cĭUr"),
        ("soacră", "ˈ s o a k r ə", "sŏAcră"),
        ("mondial", "m o n ˈ d j a l", "mondiAl"),
        ("casă", "k a s ə", None),
        ("joule", "ʒ u l", None),
    ],
)
def test_a_transcription_becomes_a_respelling(word, transcription, expected):
    assert respell(word, transcription) == expected


@pytest.mark.parametrize(
    ("lemma", "form", "expected"),
    [
        ("frumOs", "frumoase", "frumŏAse"),
        ("fAtă", "fetelor", "fEtelor"),
        ("băĭAt", "băieți", "băĭEțĭ"),
    ],
)
def test_a_noun_keeps_its_stress(lemma, form, expected):
    assert inflect_nominal(lemma, form) == expected


@pytest.mark.parametrize(
    ("lemma", "form", "word_class", "expected"),
    [
        ("cântA", "cântă", "Vmip", "cÂntă"),
        ("cântA", "cântă", "Vmis", "cântĂ"),
        ("cumpărA", "cumpără", "Vmip", "cUmpără"),
        ("lucrA", "lucrează", "Vmip", "lucrĕAză"),
        ("mErge", "merse", "Vmis", "mErse"),
    ],
)
def test_a_verb_is_stressed_by_its_tense(lemma, form, word_class, expected):
    assert inflect_verb(lemma, form, word_class, "s3") == expected


def test_each_listed_word_has_one_stress():
    assert [e for e in read_listed_words() if sum(map(str.isupper, e.respelling)) != 1] == []


def test_the_lexicon_inflects_the_dictionary(data):
    lexicon = build_lexicon(data)
    assert Entry("zOrbelor", "Ncfp", "zorbă") in lexicon
    assert Entry("zurmAle", "Ncfp", "zurma") in lexicon


def test_spacy_trains_a_model_that_loads_again(data, tmp_path):
    pytest.importorskip("torch")
    overrides = {
        "paths.data": str(data),
        "corpora.train.words_per_example": 1024,
        "components.ro_pronouncer.model.bits": 18,
        "components.ro_pronouncer.model.kept": 200_000,
        "training.max_steps": 60,
        "training.eval_frequency": 60,
    }
    train(CONFIG, tmp_path, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.meta["performance"]["pronunciation_acc"] > 0.85
    assert nlp("dumneavoastră")[0]._.syllables == ["dum", "nea", "voas", "tră"]


def test_the_treebank_decides_which_reading_of_a_homograph_prevails(tmp_path):
    write(tmp_path / TREEBANK, *["1|Cântă|cânta|VERB|Vmis3s|_|0|root|_|_", ""] * 9)
    entries = [Entry("cÂntă", PRESENT, "cânta"), Entry("cântĂ", PERFECT, "cânta")]
    assert weigh(entries, Counter({"cântă": 9}), tmp_path).is_sure.tolist() == [False, True]


def scores_on(data, output):
    evaluate(Path(data), output=output)
    return json.loads(output.read_text())


def test_evaluation_counts_whole_words(data, tmp_path):
    scores = scores_on(data, tmp_path / "scores.json")
    assert (scores["stress"]["words"], scores["stress"]["right"]) == (2, 50)
    assert scores["phonemes"]["right"] == 100
    assert scores["phonemes, symbol for symbol"]["right"] == 50


def test_evaluation_names_the_data_that_it_lacks(tmp_path):
    with pytest.raises(UserError, match="racai_ssla is missing"):
        evaluate(tmp_path)


@pytest.mark.skipif("RO_PIPELINE_DATA" not in os.environ, reason="needs RO_PIPELINE_DATA")
def test_the_shipped_weights_are_accurate(tmp_path):
    scores = scores_on(os.environ["RO_PIPELINE_DATA"], tmp_path / "scores.json")
    assert scores["stress"]["right"] >= 96
    assert scores["syllables"]["right"] >= 96
    assert scores["phonemes"]["right"] >= 94
