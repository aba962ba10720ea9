"""`spacy train` on a user's own files, saved as people save them."""

import lzma
import unicodedata

import pytest
from spacy.vocab import Vocab

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.training import reading
from spacy_ro_components.training.configs import read_config
from spacy_ro_components.training.diacritics.__main__ import evaluate
from spacy_ro_components.training.diacritics.corpus import read_sentences
from spacy_ro_components.training.reading import CorpusError
from spacy_ro_components.training.treebank import read_treebank
from spacy_ro_components.training.word_knowledge import lexicon_file

CEDILLAS = str.maketrans("șțȘȚ", "şţŞŢ")
SAVINGS = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows": lambda text: text.translate(CEDILLAS).encode("cp1250"),
    "wide": lambda text: text.encode("utf-16"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "pasted": lambda text: text.replace("ă", "ă\u00ad").replace(" ", "\u00a0").encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
}
WORD = "1\tȚările\tțară\tNOUN\tNcfpry\t_\t0\troot\t_\t_\n\n"


@pytest.fixture(params=["", ".xz"])
def suffix(request):
    return request.param


@pytest.fixture(params=SAVINGS)
def saved(request, suffix, tmp_path):
    def save(name, text):
        data = SAVINGS[request.param](text)
        (path := tmp_path / (name + suffix)).write_bytes(lzma.compress(data) if suffix else data)
        return path

    return save


def read_lexicon(path):
    return list(lexicon_file(path)())


def test_a_treebank(saved):
    path = saved("own.conllu", WORD)
    ((token,),) = read_treebank(Vocab(), path)
    assert (token.text, token.lemma_) == ("Țările", "țară")


def test_plain_text(saved):
    lines = ["Țăranii își așteaptă rândul.", "Și mâine e o zi."]
    assert read_sentences(saved("own.txt", " \n\n".join(lines))) == lines


def test_a_lexicon(saved):
    path = saved("own.tsv", 'Titlu\t\t\nțări\tțară\tSfp\tnotă\n\n"țări"\t"țară"\t"Sfp"\n')
    assert read_lexicon(path) == [("țări", "țară", "Sfp")] * 2


def test_a_lexicon_without_tabs_is_refused(tmp_path):
    (tmp_path / "own.tsv").write_text("case;casă;Sfp\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"own\.tsv, line 1: put tabs"):
        read_lexicon(tmp_path / "own.tsv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WORD + WORD.replace("\t0\t", "\t2\t"), "sentence 2: the head 2 is not in it"),
        (WORD.replace("\t0\t", "\t²\t"), "the head ² is not in it"),
        (WORD.replace("NOUN", "substantiv"), "own.conllu: .*substantiv"),
        (WORD + WORD.replace("\t", " "), "own.conllu, line 3"),
    ],
)
def test_a_faulty_treebank_is_refused(tmp_path, text, cause):
    (path := tmp_path / "own.conllu").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        list(read_treebank(Vocab(), path))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lzma.compress(b"a" * 1001), "over the limit"),
        (lzma.compress(b"Ana are mere.")[:-9], "damaged"),
        (b"Ana are mere.", "not compressed with xz"),
    ],
)
def test_a_faulty_archive_is_refused(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(reading, "MAX_BYTES", 1000)
    (path := tmp_path / "own.txt.xz").write_bytes(data)
    with pytest.raises(CorpusError, match=f"own.txt.xz.*{cause}"):
        read_sentences(path)


@pytest.mark.parametrize(
    ("text", "cause"), [("steps = 5", "is not a config"), ("[other]\nsteps = 5", r"no \[budget\]")]
)
def test_a_faulty_config_is_refused(tmp_path, text, cause):
    (path := tmp_path / "own.cfg").write_text(text, encoding="utf-8-sig")
    with pytest.raises(UserError, match=cause):
        read_config(path, "budget")


def test_scores_do_not_replace_the_scored_text(tmp_path):
    (path := tmp_path / "own.txt").write_text("Ana are mere.")
    with pytest.raises(OSError, match="is the input"):
        evaluate([path], output=path)
    assert path.read_text() == "Ana are mere."
