"""The words that the respeller learns from: dictionary lemmas, inflected."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from spacy_ro_components.linguistics.pronouncing import word_classes
from spacy_ro_components.linguistics.pronouncing.respelling import spelling_of
from spacy_ro_components.linguistics.pronouncing.stems import mark_known_stems
from spacy_ro_components.training.pronouncing.glides import mark_glides
from spacy_ro_components.training.pronouncing.paradigms import (
    inflect_nominal,
    inflect_verb,
    respell_infinitive,
)
from spacy_ro_components.training.pronouncing.wiktionary import ROMANIAN_WORD, read_wiktionary
from spacy_ro_components.training.reading import CorpusError, read_rows

WIKTIONARY = "open/wiktionary_ipa/ro_ipa.tsv.xz"
PARADIGMS = "open/languagetool_ro/form_lemma_tag.tsv.xz"

_VERB_FORMS = {
    **{"f": word_classes.INFINITIVE, "g": word_classes.GERUND, "p": word_classes.PARTICIPLE},
    **{"ii": word_classes.IMPERFECT, "is": word_classes.PERFECT, "im": word_classes.PLUPERFECT},
}
# Wiktionary often stresses these suffixes, which never are in a long adjective.
_MISSTRESSED_SUFFIX = re.compile("(?:.{4}[^n]Ic|[oa]nIc|[ai]bIl)ă?$")
_PARTS_OF_SPEECH = tuple("SAVGDNMCPI")
# As much of a tag as `_word_class` reads.
_TAG_LENGTHS = {"V": 8, "S": 3}
_LISTS = {"common_words.txt": word_classes.UNKNOWN, "names.txt": word_classes.PROPER_NOUN}

_Row = tuple[str, str, str]  # Form, lemma and tag.


class Entry(NamedTuple):
    respelling: str
    word_class: str = word_classes.UNKNOWN
    lemma: str = ""


def build_lexicon(data: Path) -> list[Entry]:
    """Join the lists of this package with Wiktionary and LanguageTool's paradigms, if present."""
    listed = list(read_listed_words())
    wiktionary = read_wiktionary(data / WIKTIONARY) if (data / WIKTIONARY).exists() else {}
    rows = list(_read_paradigms(data / PARADIGMS)) if (data / PARADIGMS).exists() else []
    lemmas = _Lemmas(wiktionary, listed, rows)

    entries = {entry: None for entry in listed if entry.word_class}
    for form, lemma, tag in rows:
        word_class = _word_class(tag)
        if respelling := lemmas.listed(form, word_class) or lemmas.inflect(lemma, form, tag):
            entries[Entry(respelling, word_class, lemma)] = None
            if negative := _negative(respelling, word_class):
                entries[Entry(negative, word_class, lemma)] = None
    # Wiktionary's own inflected forms are less often right than those made from its lemmas.
    classless = {word: found[0] for word, found in wiktionary.items()}
    classless |= {spelling_of(e.respelling): e.respelling for e in listed if not e.word_class}
    covered = set(spellings(entries))
    entries |= {Entry(found): None for word, found in classless.items() if word not in covered}
    return [Entry(mark_known_stems(respelling), *rest) for respelling, *rest in entries]


def spellings(entries: Iterable[Entry]) -> list[str]:
    return spelling_of(" ".join(entry.respelling for entry in entries)).split()


def read_listed_words() -> Iterator[Entry]:
    """The notation is explained at the top of `common_words.txt`."""
    for name, usual_class in _LISTS.items():
        text = resources.files(__package__).joinpath(name).read_text("utf-8")
        for item in re.sub("#.*", "", text).split():
            written, _, word_class = item.partition(":")
            respelling = mark_glides(written.replace(".", ""))
            for count, dot in enumerate(re.finditer(r"\.", written)):
                start = dot.start() - count - 1
                pair = written.replace(".", "")[start : start + 2]
                respelling = respelling[:start] + pair + respelling[start + len(pair) :]
            yield Entry(respelling, word_class or usual_class)
            if usual_class and (genitive := _genitive(respelling)):
                yield Entry(genitive, usual_class)


class _Lemmas:
    def __init__(self, wiktionary: dict[str, list[str]], listed: list[Entry], rows: list[_Row]):
        self._wiktionary = wiktionary
        self._listed: dict[str, dict[str, str]] = {}
        for respelling, word_class, _ in listed:
            self._listed.setdefault(spelling_of(respelling), {})[word_class] = respelling
        self._adjectives = {lemma for _, lemma, tag in rows if tag[0] == "A"}
        # Only a stressed -a or -ea makes its plural in -le: sarmá, sarmále.
        self._stressed_on_a = {
            lemma
            for form, lemma, tag in rows
            if tag.startswith("Sfp3an")
            and lemma.endswith("a")
            and form in (lemma + "le", lemma[:-1] + "le")
        }
        verbs = {lemma for _, lemma, tag in rows if tag[0] == "V"}
        self._verbs = {verb: self._infinitive(verb) for verb in verbs}

    def listed(self, word: str, word_class: str) -> str | None:
        """A word listed with no class stands for all but verbs, which have rules of their own."""
        readings = self._listed.get(word, {})
        found = readings.get(word_class) or readings.get(word_class[0])
        return found if found or word_class[0] == word_classes.VERB else readings.get("")

    def inflect(self, lemma: str, form: str, tag: str) -> str | None:
        word_class = _word_class(tag)
        if tag[0] == "V":
            verb = self._verbs[lemma]
            return verb and inflect_verb(verb, form, word_class, tag[2:4])
        if tag[0] not in "SA":  # Pronouns and the like are too irregular to inflect.
            return self._wiktionary.get(form, [None])[0]
        nominal = self.listed(lemma, word_class) or self._nominal(lemma)
        return nominal and inflect_nominal(nominal, form)

    def _infinitive(self, verb: str) -> str | None:
        fitting = [
            respelling
            for respelling in self._wiktionary.get(verb, ())
            if respelling[-1].isupper() != verb.endswith("e")
        ]
        return self.listed(verb, word_classes.INFINITIVE) or (
            fitting[0] if fitting else respell_infinitive(verb)
        )

    def _nominal(self, lemma: str) -> str | None:
        negation = "ne" if lemma.startswith("ne") and lemma[2:-2] in self._verbs else ""
        verb = lemma.endswith("re") and self._verbs.get(lemma[len(negation) : -2])
        if verb and verb[-1] != "A":
            return f"{negation}{verb}re"  # alégere, which Wiktionary often stresses like vedére
        if lemma in self._stressed_on_a:
            return mark_glides(lemma[:-1] + "A")
        found = self._wiktionary.get(lemma, [])
        if lemma in self._verbs:
            found = [respelling for respelling in found if respelling != self._verbs[lemma]]
        is_adjective = lemma.removesuffix("ă") in self._adjectives  # or made from one: logică
        if not found or (is_adjective and _MISSTRESSED_SUFFIX.search(found[0])):
            return None
        return found[0]


def _read_paradigms(path: Path) -> Iterator[_Row]:
    for form, lemma, tag in read_rows(path, "form", "lemma", "tag"):
        form, lemma = form.lower(), lemma.lower()
        if ROMANIAN_WORD.fullmatch(form + lemma) and tag.startswith(_PARTS_OF_SPEECH):
            if len(tag) < _TAG_LENGTHS.get(tag[0], 0):
                raise CorpusError(f"{path}: the tag {tag} of {form} is not one of LanguageTool's")
            yield form, lemma, tag
            if unlisted := _unlisted_form(form, tag):
                yield unlisted, lemma, tag


def _unlisted_form(form: str, tag: str) -> str | None:
    """The paradigms lack vocatives (omule, frumoaso) and the participle of "văzutu-l-ai"."""
    if len(form) % 3:  # A third of the words are enough to learn a regular ending from.
        return None
    if tag.startswith(("Sms3aa", "Sns3aa", "Ams3aa")) and form.endswith("ul"):
        return form + "e"
    if tag.startswith(("Afs3aa", "Sfs3aa")) and form.endswith("a"):
        return form[:-1] + "o"
    return form + "u" if tag.startswith("Vms") else None


def _negative(respelling: str, word_class: str) -> str | None:
    """Nor do they have "nevăzând" and "nemaivăzut"."""
    if word_class not in (word_classes.GERUND, word_classes.PARTICIPLE):
        return None
    prefix = {0: "ne", 1: "nemaĭ"}.get(crc32(respelling.encode()) % 8)
    return prefix and prefix + respelling


def _genitive(name: str) -> str | None:
    """Of a name: "eurOpa" -> "eurOpeĭ", "arAd" -> "arAduluĭ"."""
    if re.search("[^cgĕ]a$", name):
        return name[:-1] + "eĭ"
    return name + "uluĭ" if re.search("[b-df-hj-np-tvxzșț]$", name) else None


@cache
def _word_class(tag: str) -> str:
    """Reduce one of LanguageTool's tags."""
    match tag[0]:
        case "V":
            return _VERB_FORMS.get(tag[7]) or _VERB_FORMS.get(tag[7:9], word_classes.PRESENT)
        case "S":
            # As in the treebank, a neuter is masculine in the singular and feminine in the plural.
            gender = {"ns": "m", "np": "f"}.get(tag[1:3], tag[1])
            article = "ry" if tag[4:6] == "aa" else ""
            return word_classes.word_class(f"Nc{gender}{tag[2]}{article}")
        case "A":
            return word_classes.ADJECTIVE
        case "D" | "N":
            return word_classes.DETERMINER
        case _:
            return word_classes.OTHER
