"""The words that the respeller learns from: dictionary lemmas, inflected."""

import lzma
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from spacy_ro_components.linguistics.letters import standardize
from spacy_ro_components.linguistics.pronouncing import word_classes
from spacy_ro_components.linguistics.pronouncing.respelling import spelling_of
from spacy_ro_components.training.pronouncing.glides import mark_glides, mark_voiced_x
from spacy_ro_components.training.pronouncing.paradigms import (
    inflect_nominal,
    inflect_verb,
    respell_infinitive,
)
from spacy_ro_components.training.pronouncing.wiktionary import ROMANIAN_WORD, read_wiktionary

WIKTIONARY = "open/wiktionary_ipa/ro_ipa.tsv.xz"
PARADIGMS = "open/languagetool_ro/form_lemma_tag.tsv.xz"

_VERB_FORMS = {
    **{"f": word_classes.INFINITIVE, "g": word_classes.GERUND, "p": word_classes.PARTICIPLE},
    **{"ii": word_classes.IMPERFECT, "is": word_classes.PERFECT, "im": word_classes.PLUPERFECT},
}
# Wiktionary often stresses these suffixes, which never are in a long adjective.
_MISSTRESSED_SUFFIX = re.compile("(?:.{4}[^n]Ic|[oa]nIc|[ai]bIl)$")


class Entry(NamedTuple):
    respelling: str
    word_class: str = word_classes.UNKNOWN
    lemma: str = ""


def build_lexicon(data: Path) -> list[Entry]:
    """Join Wiktionary, LanguageTool's paradigms and `common_words.txt`, where present."""
    common = list(read_common_words())
    wiktionary = read_wiktionary(data / WIKTIONARY) if (data / WIKTIONARY).exists() else {}
    rows = list(_read_paradigms(data / PARADIGMS)) if (data / PARADIGMS).exists() else []
    lemmas = _Lemmas(wiktionary, common, {lemma for _, lemma, tag in rows if tag[0] == "V"})

    entries: dict[Entry, None] = dict.fromkeys(common)
    for form, lemma, tag in rows:
        word_class = _word_class(tag)
        if respelling := lemmas.corrected(form, word_class) or lemmas.inflect(lemma, form, tag):
            entries[Entry(respelling, word_class, lemma)] = None
    # Wiktionary's own inflected forms are less often right than those made from its lemmas.
    covered = {spelling_of(entry.respelling) for entry in entries}
    entries |= {Entry(found[0]): None for word, found in wiktionary.items() if word not in covered}
    return [entry._replace(respelling=mark_voiced_x(entry.respelling)) for entry in entries]


def read_common_words() -> Iterator[Entry]:
    text = resources.files(__package__).joinpath("common_words.txt").read_text("utf-8")
    for item in re.sub("#.*", "", text).split():
        written, _, word_class = item.partition(":")
        # The letters beside a dot stay as they are written.
        respelling = mark_glides(written.replace(".", ""))
        for count, dot in enumerate(re.finditer(r"\.", written)):
            start = dot.start() - count - 1
            pair = written.replace(".", "")[start : start + 2]
            respelling = respelling[:start] + pair + respelling[start + len(pair) :]
        yield Entry(respelling, word_class)


class _Lemmas:
    def __init__(self, wiktionary: dict[str, list[str]], common: list[Entry], verbs: set[str]):
        self._wiktionary = wiktionary
        self._common = {(spelling_of(e.respelling), e.word_class): e.respelling for e in common}
        self._verbs = {verb: self._infinitive(verb) for verb in verbs}

    def corrected(self, word: str, word_class: str) -> str | None:
        """A common word with no class stands for all but verbs, which have rules of their own."""
        classes = [word_class, word_classes.broad_class(word_class)]
        if not word_class.startswith(word_classes.VERB):
            classes.append(word_classes.UNKNOWN)
        return next(filter(None, (self._common.get((word, each)) for each in classes)), None)

    def inflect(self, lemma: str, form: str, tag: str) -> str | None:
        word_class = _word_class(tag)
        if tag[0] == "V":
            verb = self._verbs[lemma]
            return verb and inflect_verb(verb, form, word_class, tag[2:4])
        if tag[0] not in "SA":  # Pronouns and the like are too irregular to inflect.
            return self._wiktionary.get(form, [None])[0]
        nominal = self.corrected(lemma, word_class) or self._nominal(lemma, tag)
        return nominal and inflect_nominal(nominal, form)

    def _infinitive(self, verb: str) -> str | None:
        fitting = [
            respelling
            for respelling in self._wiktionary.get(verb, ())
            if respelling[-1].isupper() != verb.endswith("e")
        ]
        return self.corrected(verb, word_classes.INFINITIVE) or (
            fitting[0] if fitting else respell_infinitive(verb)
        )

    def _nominal(self, lemma: str, tag: str) -> str | None:
        if lemma.endswith("re") and (verb := self._verbs.get(lemma[:-2])) and verb[-1] == "e":
            return verb + "re"  # alégere, which Wiktionary often stresses like vedére
        found = self._wiktionary.get(lemma, [])
        if lemma in self._verbs:
            found = [respelling for respelling in found if respelling != self._verbs[lemma]]
        if found and tag[0] == "A" and _MISSTRESSED_SUFFIX.search(found[0]):
            return None
        return found[0] if found else None


def _read_paradigms(path: Path) -> Iterator[tuple[str, str, str]]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            form, lemma, tag = standardize(line).rstrip("\n").split("\t")
            form, lemma = form.lower(), lemma.lower()
            if ROMANIAN_WORD.fullmatch(form + lemma) and tag[0] in "SAVGDNMCPI":
                yield form, lemma, tag
                if unlisted := _unlisted_form(form, tag):
                    yield unlisted, lemma, tag


def _unlisted_form(form: str, tag: str) -> str | None:
    """The paradigms lack vocatives (omule, frumoaso) and the participle of "văzutu-l-ai"."""
    if len(form) % 3:  # A third of the words are enough to learn a regular ending from.
        return None
    if tag.startswith(("Sms3aa", "Sns3aa", "Ams3aa")) and form.endswith("ul"):
        return form + "e"
    if tag.startswith("Afs3aa") and form.endswith("a"):
        return form[:-1] + "o"
    return form + "u" if tag.startswith("Vms") else None


def _word_class(tag: str) -> str:
    """Reduce one of LanguageTool's tags."""
    match tag[0]:
        case "V":
            return _VERB_FORMS.get(tag[7]) or _VERB_FORMS.get(tag[7:9], word_classes.PRESENT)
        case "S":
            # As in the treebank, a neuter is masculine in the singular and feminine in the plural.
            gender = {"ns": "m", "np": "f"}.get(tag[1:3], tag[1])
            return word_classes.word_class(f"Nc{gender}{tag[2]}")
        case "A":
            return word_classes.ADJECTIVE
        case "D" | "N":
            return word_classes.DETERMINER
        case _:
            return word_classes.OTHER
