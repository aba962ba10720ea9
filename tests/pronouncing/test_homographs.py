"""Stress in context. The cases are model-labelled."""

import unicodedata
from pathlib import Path

import pytest
import spacy

from spacy_ro_components.linguistics.pronouncing.homographs import Tagged, overruled_classes


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("intră/Vmip3/intra și/Crssp tăcu/Vmis3s/tăcea", {0: "Vmis"}),
        ("intră/Vmip3/intra și/Crssp tace/Vmip3s/tăcea", {}),
        ("intră/Vmip3/intra ./PERIOD tăcu/Vmis3s/tăcea", {}),
        ("văzu/Vmis3s/vedea că/Csssp plouă/Vmip3/ploua", {}),
        ("cântă/Vmip3/cânta ,/COMMA zise/Vmis3s/zice el/Pp3msr", {}),
        ("azi/Rgp intră/Vmis3s/intra", {1: "Vmip"}),
        ("ploua/Vmii3s/ploua ./PERIOD intră/Vmis3s/intra", {}),
        ("vom/Va--1p lista/Ncfsry", {1: "Vmn"}),
        ("vor/Vmip3p lista/Ncfsry", {}),
        ("din/Spsa era/Vaii3s/fi", {1: "Ncfsry"}),
        ("până/Spsa era/Vaii3s/fi", {}),
        ("multe/Di3fp copii/Ncmp-n", {1: "Ncfp"}),
        ("copii/Ncmp-n legalizate/Afpfp-n", {0: "Ncfp"}),
        ("acele/Dd3fpr ceasului/Ncmsoy", {0: "Ncfpry"}),
        ("acele/Ncfpry case/Ncfp-n", {0: "D"}),
        ("este/Vaip3s/fi mobilă/Ncfsrn", {1: "A"}),
        ("este/Vaip3s/fi mobilă/Ncfsrn veche/Afpfsrn", {}),
        ("intră/Vmip3/intra și/Crssp privi/Vmnp/privi", {0: "Vmis"}),
        ("intră/Vmip3/intra a/Qn citi/Vmnp și/Crssp privi/Vmnp", {}),
        ("pot/Vmip1s/putea masa/Ncfsry spatele/Ncmsry", {1: "Vmn"}),
        ("cules/Vmp--sm/culege para/Vmnp", {1: "Ncfsry"}),
        ("putut/Vmp--sm/putea para/Vmnp", {}),
        ("umbrele/Ncfpry și/Crssp mănuși/Ncfp-n", {0: "Ncfp"}),
        ("umbrele/Ncfpry și/Crssp luminile/Ncfpry", {}),
        ("vinde/Vmip3s veselă/Afpfsrn de/Spsa lut/Ncms-n", {1: "Ncfs"}),
        ("vine/Vmip3s veselă/Afpfsrn de/Spsa la/Spsa", {}),
        ("acele copii intră", {}),
    ],
)
def test_overruled_classes(sentence, expected):
    """Each word is written as text/tag/lemma."""
    words = [Tagged(*word.split("/")) for word in sentence.split()]
    assert overruled_classes(words) == expected


def test_nine_in_ten_cases_are_stressed_right():
    lines = Path(__file__).with_name("stress.tsv").read_text("utf-8").splitlines()
    cases = [line.split("\t")[1:] for line in lines[1:]]
    docs = spacy.load("ro_pipeline").pipe(text for text, _, _ in cases)
    wrong = []
    for (text, word, expected), doc in zip(cases, docs, strict=True):
        token = next(t for t in doc if text[t.idx : t.idx + len(t)] == word)
        if unicodedata.normalize("NFD", token._.stressed) != unicodedata.normalize("NFD", expected):
            wrong.append(text)
    assert len(wrong) <= len(cases) // 10, wrong
