from pathlib import Path

import pytest
import spacy
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from spacy_ro_components.models.diacritics.restorer import Restorer
from spacy_ro_components.training.diacritics.held_out import HeldOut
from spacy_ro_components.training.diacritics.scores import score_texts

CONFIG = Path(__file__).parents[2] / "configs" / "diacritics.cfg"


def test_scores():
    scores = score_texts([("Fata s-a dus acasa", "Fata s-a dus acasă"), ("și", "şi")])
    assert (scores["words"], scores["trigrams"], scores["sentences"]) == (5 / 6, 2 / 3, 1 / 2)
    assert (scores["a_ă_â"], scores["s_ș"]) == (5 / 6, 1)
    with pytest.raises(ValueError, match="more than diacritics"):
        score_texts([("casa", "masa")])


def test_held_out_sentences_are_found_in_other_spellings():
    held_out = HeldOut(["Unu doi trei patru cinci șase șapte opt nouă.", "Bună ziua!", "12."])
    assert "Zero: doi, trei, patru, cinci, sase, sapte, opt, NOUA, zece" in held_out
    assert "buna ziua" in held_out
    assert "Unu doi trei patru." not in held_out


def test_the_config_trains_on_plain_text(tmp_path):
    pytest.importorskip("torch")
    # Spellings that the shipped weights would not give, told apart only by the words around.
    lines = [f"{who} zice tâta azi." for who in ("Ion", "El", "Dan", "Radu")]
    lines += [f"{who} vede țață ieri." for who in ("Ana", "Ea", "Ina", "Dana")]
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "a.txt").write_text("\n".join([*lines, "Un bîrlog."]), encoding="utf-8")
    (tmp_path / "dev.txt").write_text("Un bîrlog.", encoding="utf-8")
    overrides = {
        **{f"paths.{name}": None for name in ("train", "test", "lexicon", "english")},
        "paths.text": str(tmp_path / "text"),
        "paths.dev": str(tmp_path / "dev.txt"),
        "corpora.train.characters": 400,
        "training.max_steps": 60,
        "training.eval_frequency": 1000,
        "training.optimizer.learn_rate.warmup_steps": 5,
    }
    config = spacy.util.load_config(CONFIG, overrides=overrides)
    config["initialize"]["components"]["ro_diacritics"]["get_sources"]["languages"] = {}
    nlp, _ = train(init_nlp(config))
    nlp.to_disk(tmp_path / "model")
    restored = Restorer.load(tmp_path / "model").restore(
        ["Ion zice tata azi.", "Ana vede tata ieri.", "Un birlog."]
    )
    assert restored[:2] == [lines[0], lines[4]]
    assert restored[2] != "Un bîrlog."
