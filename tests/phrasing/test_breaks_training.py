"""Labels from timing, training, and the comparison, on a made-up reading."""

import json
import lzma
import os
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.training import Example
from spacy.util import fix_random_seed, load_config
from thinc.api import Adam

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.models.weights import WeightsError
from spacy_ro_components.training.phrasing.__main__ import compare, evaluate
from spacy_ro_components.training.phrasing.alignments import FOLDER, Split, read_chapters
from spacy_ro_components.training.phrasing.baselines import by_rule
from spacy_ro_components.training.phrasing.corpus import breaks_reader, without_levels
from spacy_ro_components.training.phrasing.scores import Gold

ROOT = Path(__file__).parents[2]
TEXT = "Vecinul meu s-a dus la piaţă şi a cumpărat mere, apoi a plecat acasă."
# Each word with the milliseconds of its last phone, and of the silence after it.
READING = [
    ("vecinul", 80, 0), ("meu", 200, 0), ("s-a", 80, 0), ("dus", 80, 0), ("la", 80, 60),
    ("piaţă", 80, 300), ("şi", 80, 0), ("a", 80, 0), ("cumpărat", 80, 0), ("mere", 80, 300),
    ("apoi", 80, 0), ("a", 80, 0), ("plecat", 80, 0), ("acasă", 80, 800),
]  # fmt: skip
LEVELS = [1, 2, 0, 1, 0, 3, 0, 0, 1, 3, 1, 0, 1, 3]
VERSES = 30


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    (data / FOLDER).mkdir(parents=True)
    timing, texts = ["chapter\tstart_ms\tend_ms\tword\tphone=ms"], []
    for chapter in ("B02_01_Mark", "B04_01_John", "B05_01_Acts"):
        spoken = [("cartea", 80, 0), ("unu", 80, 900), *READING * VERSES]
        spoken[-3] = ("a", 900, 0)
        for word, last, pause in spoken:
            timing.append(f"{chapter}\t0\t0\t{word}\tt=80 a={last}")
            timing += [f"{chapter}\t0\t{pause}\t<pause>\t<p:>={pause}"] * bool(pause)
        verses = " ".join(f"{number} {TEXT}" for number in range(1, VERSES + 1))
        texts.append(f"{chapter}\tCartea 1 {verses}")
    for name, lines in {"words_phones": timing, "chapters_punctuated": texts}.items():
        (data / FOLDER / f"{name}.tsv.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    return data


@pytest.fixture(scope="module")
def references(data):
    return [eg.reference for eg in breaks_reader(data / FOLDER, "train")(spacy.blank("ro"))]


def test_a_split_has_its_own_books_without_titles_or_verse_numbers(data):
    (chapter,) = read_chapters(data / FOLDER, Split.DEV)
    assert chapter.text == " ".join([TEXT.replace("ţ", "ț").replace("ş", "ș")] * VERSES)


def test_levels_come_from_pauses_lengthening_and_clitics(references):
    assert Gold(references).sentence_levels[:-1] == [LEVELS] * (VERSES - 1)


def test_levels_beside_a_misaligned_word_are_unknown(references):
    assert Gold(references).sentence_levels[-1] == [*LEVELS[:-4], None, None, 1, None]


def test_scores_count_what_they_say(references):
    gold = Gold(references[:1])
    scores = gold.scores([gold.marks > 0] * 2)
    assert (scores["phrase_r"], scores["pause_f"], scores["bare_pause_f"]) == (0.5, 0.8, 0)
    assert np.flatnonzero(by_rule(gold, every=4)).tolist() == [3, 5, 9, 13]


def test_without_alignments_the_shipped_model_labels_a_treebank(capsys):
    read = breaks_reader(None, "dev", ROOT / "corpus/dev.conllu")
    assert all(eg.reference[-1]._.break_level == 3 for eg in read(spacy.blank("ro")))
    assert "model-labelled" in capsys.readouterr().out


def test_it_learns_a_reader_and_keeps_what_it_learnt(references, tmp_path):
    pytest.importorskip("torch")
    fix_random_seed(0)
    examples = [Example(without_levels(doc), doc) for doc in references[:16]]
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_breaks", config={"model": {"width": 16}})
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.03)
    for _ in range(40):
        nlp.update(examples[:2], sgd=optimizer)
    nlp.to_disk(tmp_path)
    for trained in (nlp, spacy.load(tmp_path)):
        assert Gold([trained(without_levels(references[0]))]).sentence_levels == [LEVELS]


def test_every_model_of_the_comparison_learns(data, tmp_path):
    pytest.importorskip("torch")
    small = {
        "components.ro_breaks.model.width": 16,
        "training.max_steps": 80,
        "training.batcher.size": 30,
        "training.dropout": 0.0,
        "training.optimizer.learn_rate.initial_rate": 0.05,
        "training.optimizer.learn_rate.warmup_steps": 1,
    }
    load_config(ROOT / "configs/breaks.cfg", small).to_disk(tmp_path / "small.cfg")
    compare(data, tmp_path / "small.cfg", output=tmp_path / "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    found = [row["bare_phrase_f"] for row in scores.values()]
    assert found[:2] == [0, pytest.approx(2 / 3, abs=0.01)]
    assert found[2:] == [1] * 6


def test_missing_data_and_weights_are_named(data, tmp_path):
    with pytest.raises(UserError, match="alignments_mass is missing"):
        evaluate(tmp_path)
    with pytest.raises(WeightsError, match="has no weights"):
        evaluate(data, model=tmp_path)


@pytest.mark.skipif("RO_PIPELINE_DATA" not in os.environ, reason="needs the data folder")
def test_the_shipped_model_beats_the_baselines(tmp_path):
    evaluate(Path(os.environ["RO_PIPELINE_DATA"]), books=Split.DEV, output=tmp_path / "scores.json")
    punctuation, rule, ours = json.loads((tmp_path / "scores.json").read_text()).values()
    for level in ("phrase", "pause"):
        assert ours[f"{level}_f"] > punctuation[f"{level}_f"]
        assert ours[f"bare_{level}_f"] > rule[f"bare_{level}_f"] + 0.1
