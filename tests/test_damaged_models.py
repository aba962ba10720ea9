"""A damaged or newer pipeline folder is refused, and the message names the file."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import spacy

import ro_pipeline
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.pipelines import load_pipeline
from spacy_ro_components.models.diacritics.restorer import Restorer
from spacy_ro_components.models.domains.detector import Detector
from spacy_ro_components.models.spelling.checker import Spellchecker
from spacy_ro_components.models.truecasing.truecaser import Truecaser
from spacy_ro_components.models.weights import WeightsError

WITHOUT_SPACY = {
    "ro_diacritics": Restorer.load,
    "ro_spellcheck": Spellchecker.load,
    "ro_truecaser": Truecaser.load,
    "ro_domain": lambda folder: Detector.load(folder / "ro_domain"),
}


def damaged_copies(component):
    weights, kind, version = component.weights, component.factory, component.format_version
    whole = component.to_bytes()
    yield whole[: len(whole) // 2], "is damaged"
    yield whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:], "is damaged"
    yield replace(weights, settings={}).to_bytes(kind=kind, version=version), "is damaged"
    yield replace(weights, graphs={}, arrays={}).to_bytes(kind=kind, version=version), "is damaged"
    yield weights.to_bytes(kind=kind, version=version + 1), f"is in version {version + 1}"
    yield None, "is missing"


@pytest.mark.parametrize("name", [*WITHOUT_SPACY, "ro_tagger", "ro_lemmatizer", "ro_parser"])
def test_weights(name, tmp_path):
    nlp = spacy.blank("ro")
    component = nlp.add_pipe(name)
    nlp.to_disk(tmp_path)
    path = tmp_path / name / "weights.zip"
    for data, cause in damaged_copies(component):
        path.unlink() if data is None else path.write_bytes(data)
        for load in filter(None, [nlp.from_disk, WITHOUT_SPACY.get(name)]):
            with pytest.raises(WeightsError) as raised:
                load(tmp_path)
            assert f"{path} {cause}" in str(raised.value)


@pytest.mark.parametrize("name", ["meta.json", "config.cfg"])
def test_a_command_names_a_folder_whose_settings_are_damaged(name, tmp_path):
    for each in "meta.json", "config.cfg":
        shutil.copy(Path(ro_pipeline.__file__).with_name(each), tmp_path)
    (tmp_path / name).write_text('{"la')
    with pytest.raises(UserError, match=f"cannot load the pipeline {tmp_path}"):
        load_pipeline(str(tmp_path), [])
