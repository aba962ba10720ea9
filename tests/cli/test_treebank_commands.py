"""ro-nlp annotate and ro-nlp evaluate."""

import json
from functools import cache
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training.converters import conllu_to_docs

from spacy_ro_components.cli.conllu import Sentence

TEXT = "Maine mergem la tara. Ce\r\nfaci?\r\n\r\n  S-a\tdus  acasa."
SENTENCES = ["Mâine mergem la țară.", "Ce faci?", "S-a dus acasă."]
TREEBANK = """\
# sent_id = first
# text = Copiii citesc cărți.
1 Copiii copil NOUN Ncmpry _ 2 nsubj _ Note=mine
2 citesc citi VERB Vmip3p _ 0 root _ _
3 cărți carte NOUN Ncfp-n _ 2 obj _ SpaceAfter=No
4 . wrong PUNCT PERIOD _ 2 punct _ _

"""
TREEBANK = "".join(
    line if line.startswith("#") else line.replace(" ", "\t") for line in TREEBANK.splitlines(True)
)
ENDLESS = "".join(f"{number}\ta" + "\t_" * 8 + "\n" for number in range(1, 10_002))
load_once = cache(lambda name, exclude, load=spacy.load: load(name, exclude=exclude))


@pytest.fixture(autouse=True)
def _share_pipelines(monkeypatch):
    monkeypatch.setattr(spacy, "load", lambda name, exclude: load_once(name, tuple(exclude)))


def rows_of(conllu):
    return [line.split("\t") for line in conllu.splitlines() if line[:1].isdigit()]


def test_text_to_conllu(ro_nlp):
    out = ro_nlp("annotate", stdin=TEXT).out
    assert out.endswith("\n\n")
    assert out.count("# newpar\n") == 2
    blocks = out.strip().split("\n\n")
    for number, (block, text) in enumerate(zip(blocks, SENTENCES, strict=True), start=1):
        assert f"# sent_id = {number}\n# text = {text}\n" in block
        rows = rows_of(block)
        assert [row[0] for row in rows] == [str(i + 1) for i in range(len(rows))]
        assert all(len(row) == 10 and all(row) for row in rows)
        assert "".join(row[1] + " " * (row[9] == "_") for row in rows) == text + " "
    assert rows_of(out)[1][:5] == ["2", "mergem", "merge", "VERB", "Vmip1p"]
    assert len(list(conllu_to_docs(out, n_sents=1, no_print=True))) == 3


def test_conllu_keeps_its_words_and_comments(ro_nlp):
    given = TREEBANK.replace("cărți", "carti").replace("1\tC", "1-2\tx" + "\t_" * 8 + "\n1\tC")
    out = ro_nlp("annotate", stdin=given).out
    assert out.splitlines()[:3] == given.splitlines()[:3]
    rows = rows_of(out)[1:]
    assert [row[1:3] for row in rows][2:] == [["carti", "carte"], [".", "."]]
    assert [row[9] for row in rows] == ["Note=mine", "_", "SpaceAfter=No|CorrectForm=cărți", "_"]
    assert ro_nlp("annotate", stdin=out).out == out
    assert ro_nlp("annotate", stdin="\ufeff" + given.replace("\n", "\r\n").strip()).out == out


def test_a_parse_through_whitespace_is_still_one_tree():
    words, heads = ["Ana", "\n", "are", "mere"], [1, 1, 1, 2]
    doc = Doc(spacy.blank("ro").vocab, words, heads=heads, deps=["nsubj", "ROOT", "ccomp", "obj"])
    tokens = [token for token in doc if not token.is_space]
    sentence = Sentence.from_tokens(tokens, [])
    sentence.annotate(tokens)
    assert [row[6:8] for row in sentence.rows] == [["0", "root"], ["1", "ccomp"], ["2", "obj"]]


def test_a_word_split_over_two_lines_makes_one_row():
    doc = Doc(spacy.blank("ro").vocab, ["Cluj-\r\n Napoca"])
    assert Sentence.from_tokens(list(doc), []).words == ["Cluj-Napoca"]


def test_jsonl_and_docbin_hold_the_same_docs(ro_nlp):
    for name in "out.jsonl", "out.spacy":
        assert ro_nlp("annotate", "-o", name, stdin=TEXT) == (0, "", "")
    vocab = spacy.blank("ro").vocab
    records = map(json.loads, Path("out.jsonl").read_text(encoding="utf-8").splitlines())
    stored = list(DocBin().from_disk("out.spacy").get_docs(vocab))
    for record, doc in zip(records, stored, strict=True):
        read = Doc(vocab).from_json(record)
        assert [(t.text, t.tag_, t.lemma_) for t in read] == [
            (t.text, t.tag_, t.lemma_) for t in doc
        ]
        assert read._.original_text == doc._.original_text
    assert stored[1]._.original_text == "S-a\tdus  acasa."


def test_a_long_paragraph_is_cut_between_sentences(ro_nlp):
    out = ro_nlp("annotate", "--to", "jsonl", stdin="Copiii citesc multe cărți. " * 500).out
    texts = [json.loads(line)["text"] for line in out.splitlines()]
    assert len(texts) == 2
    assert texts[0].endswith(".")
    assert " ".join(texts) + " " == "Copiii citesc multe cărți. " * 500


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        ([], "\n\n" + TREEBANK.replace("\tcitesc\t", " citesc "), "line 6: CoNLL-U has"),
        ([], TREEBANK.replace("3\tc", "5\tc"), "line 5: word 3 is numbered 5"),
        (["--from", "conllu"], "Ana are mere.", "line 1"),
        pytest.param([], ENDLESS, "a sentence has over 10,000 words", id="endless"),
        (["--to", "docbin"], "Ana", "give a file"),
        (["--model", "no_such_pipeline"], "Ana", "cannot load the pipeline no_such_pipeline"),
    ],
)
def test_annotate_names_the_fault(refusal, arguments, given, cause):
    assert cause in refusal("annotate", *arguments, stdin=given)


def test_evaluate(ro_nlp):
    Path("gold.conllu").write_text(TREEBANK, encoding="utf-8")
    report = json.loads(ro_nlp("evaluate", "ro_pipeline", "blank:ro", "gold.conllu", "--json").out)
    ours, blank = report["ro_pipeline"], report["blank:ro"]
    assert ours["accuracy"]["text_without_diacritics"]["lemma"] == 75
    assert (blank["accuracy"]["text"]["tokens"], blank["accuracy"]["text"]["upos"]) == (100, 0)
    assert ours["megabytes"] > blank["megabytes"]
    table = ro_nlp("evaluate", "gold.conllu").out.splitlines()
    header, _, first = ([cell.strip() for cell in row.split("|")] for row in table[:3])
    assert dict(zip(header, first, strict=True))["lemma"] == "75.00"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no sentence"), (b"Ana are mere.\n", "line 1"), (b"\0\1\2", "not plain text")],
)
def test_evaluate_names_the_fault(refusal, data, cause):
    Path("gold.conllu").write_bytes(data)
    assert cause in refusal("evaluate", "gold.conllu")
