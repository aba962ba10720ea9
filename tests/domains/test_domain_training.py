import json
import os
import random
from itertools import islice
from pathlib import Path

import pytest
from spacy.cli.train import train
from spacy.util import load_config

from spacy_ro_components.training.domains.__main__ import evaluate, sweep
from spacy_ro_components.training.domains.corpus import Corpus, Source

CONFIG = Path(__file__).parents[2] / "configs/domain.cfg"


@pytest.fixture
def experiment(tmp_path, topics):
    """A config and its data: each topic's words, in 500 random orders."""
    chance, config = random.Random(0), load_config(CONFIG)
    config["sources"] = {"absent": {"domain": "sport", "file": "sport.txt"}}
    for number, (name, lines) in enumerate(topics.items()):
        words = " ".join(lines).replace(".", "").lower().split()
        text = "\n".join(" ".join(chance.sample(words, 7)) for _ in range(500))
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
        config["sources"][f"source{number}"] = {"domain": name, "file": f"{number}.txt"}
    config.to_disk(tmp_path / "domain.cfg", interpolate=False)
    return tmp_path / "domain.cfg", tmp_path


def test_the_shipped_config_reads_only_open_data():
    sources = [Source(**options) for options in load_config(CONFIG)["sources"].values()]
    assert all(source.file.startswith("open/") for source in sources)
    assert not any(split in source.file for source in sources for split in ("dev", "test"))


def test_training_never_meets_held_out_text(experiment):
    config, data = experiment
    corpus = Corpus(data, load_config(config)["sources"])
    trained = {sentence for sentence, _ in islice(corpus.endless(), 5000)}
    for split in "dev", "test":
        for sentences in corpus.sample(split, 100).values():
            assert len(sentences) == 50
            assert trained.isdisjoint(sentences)


def test_spacy_train_then_evaluate(experiment):
    config, data = experiment
    steps = {"training.max_steps": 5, "training.eval_frequency": 5}
    train(config, data / "out", overrides={"paths.data": str(data), **steps})
    evaluate(config, data, data / "out/model-last", data / "scores.json")
    scores = json.loads((data / "scores.json").read_text())
    assert scores["one domain"]["held-out vreme"]["alone: right"] > 90
    assert scores["two domains joined"]["10 + 10"]["one switch"] == 100


def test_the_sweep_scores_every_classifier_at_every_size(experiment):
    pytest.importorskip("sklearn")
    config, data = experiment
    sweep(config, data, data / "sweep.json")
    scores = json.loads((data / "sweep.json").read_text())["domains"]
    assert len(scores) == 24 + 3
    assert all(list(row) == ["30", "10", "5", "2", "1"] for row in scores.values())
    assert scores["ARN reduced iwf cof cosine"]["1"] > 90


@pytest.mark.skipif("RO_PIPELINE_DATA" not in os.environ, reason="needs the data folder")
def test_the_shipped_weights_on_held_out_text(tmp_path):
    evaluate(CONFIG, Path(os.environ["RO_PIPELINE_DATA"]), output=tmp_path / "scores.json")
    for name, row in json.loads((tmp_path / "scores.json").read_text())["one domain"].items():
        assert row["in passage: switches"] < 3
        assert row["in passage: right"] > 90 or not name.startswith("held-out")
