"""Grammar that overrules a tag, for the words whose stress hangs on it.

A tagger learns the commoner of two homographs and seldom meets the other. A class that is wrongly
overruled does little harm, since a word with one reading keeps it in any class.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_ro_components.linguistics.pronouncing import word_classes
from spacy_ro_components.linguistics.pronouncing.word_classes import word_class

_BOUNDARIES = frozenset('.?!…:"„”“«»—–')
_BEFORE_INFINITIVE = frozenset(["voi", "vei", "va", "vom", "veți", "vor", "aș", "ar"])
_ALSO_CONJUNCTIONS = frozenset(["de", "până", "cât", "ca"])
_SUBORDINATORS = frozenset(["că", "care", "ce", "cum", "dacă", "unde", "cine", "cât", "parcă"])
_OF_A_TALE = frozenset(["ieri", "aseară", "atunci", "apoi", "deodată", "brusc", "îndată"])
_PAST_TENSES = ("Vmis", "Vmii", "Vmil", "Vaii", "Vais")
_VERBS_OF_SAYING = frozenset(
    ["zice", "spune", "răspunde", "întreba", "striga", "șopti", "adăuga", "murmura", "exclama"]
)
_DEMONSTRATIVES = ("acele", "acelor")
_MODALS = frozenset(["putea", "vrea", "ști"])
_COPULAS = frozenset(["fi", "părea", "deveni", "rămâne", "simți"])
_AFTER_A_DETERMINER = ("N", "A", "M", "Vmp", "Rg", "Di", "Pw")
_CLAUSE_REACH, _TALE_REACH = 4, 60


class Tagged(NamedTuple):
    """A token in lower case, with its MSD tag."""

    text: str
    tag: str = ""
    lemma: str = ""


_EDGE = Tagged("")


def overruled_classes(words: Sequence[Tagged]) -> dict[int, str]:
    """Return the word class that the context demands, at each index where the tag's is doubtful."""
    classes = {}
    for start, end in _stretches(words):
        stretch = [_EDGE, _EDGE, *words[start:end], _EDGE, _EDGE]
        verbs = [word for word in stretch if word.tag.startswith("V")]
        is_perfect = _is_in_the_perfect(verbs, stretch)
        for index in range(2, len(stretch) - 2):
            word = stretch[index]
            if word.tag[:1] not in ("N", "V", "A") and word.text not in _DEMONSTRATIVES:
                continue
            if not _is_present_or_perfect(word):
                found = _by_neighbours(stretch[index - 2 : index + 3], has_verb=bool(verbs))
            elif is_perfect and _follows_the_tense(stretch, index):
                found = word_classes.PERFECT
            elif word.tag.startswith("Vmis") and not _is_in_a_tale(words, start + index - 2):
                found = word_classes.PRESENT
            else:
                continue
            if found and found != word_class(word.tag):
                classes[start + index - 2] = found
    return classes


def _stretches(words: Sequence[Tagged]) -> Iterator[tuple[int, int]]:
    """Sentences, with quoted speech apart from the "zise el" that reports it."""
    start = 0
    for index, word in enumerate(words):
        if word.text in _BOUNDARIES or (
            word.lemma in _VERBS_OF_SAYING and index and words[index - 1].text == ","
        ):
            yield start, index
            start = index
    yield start, len(words)


def _is_present_or_perfect(word: Tagged) -> bool:
    """In the conjugation in -a the two are spelled alike: cấntă, cântắ."""
    return (
        word.text.endswith("ă")
        and word.tag.startswith(("Vmip3", "Vmis3s", "Vmm-2s"))
        and word.lemma.endswith("a")
        and not word.text.endswith("ază")
    )


def _is_in_the_perfect(verbs: list[Tagged], stretch: list[Tagged]) -> bool:
    plain = [verb.tag[:4] for verb in verbs if not _is_present_or_perfect(verb)]
    # In -i the perfect is spelled as the infinitive, which "și" can join only to another.
    mistaken = plain.count("Vmnp") == 1 and any(
        before.text == "și" and word.tag == "Vmnp" and word.text.endswith(("i", "î"))
        for before, word in pairwise(stretch)
    )
    return plain.count(word_classes.PERFECT) + mistaken > plain.count(word_classes.PRESENT)


def _is_in_a_tale(words: Sequence[Tagged], index: int) -> bool:
    """The simple perfect is a tense of stories, and does not come alone."""
    around = [*words[max(index - _TALE_REACH, 0) : index], *words[index + 1 : index + _TALE_REACH]]
    return any(word.tag.startswith(_PAST_TENSES) or word.text in _OF_A_TALE for word in around)


def _follows_the_tense(stretch: list[Tagged], index: int) -> bool:
    """A command or a subordinate clause is in the present even in a tale: "văzu că plouă"."""
    if stretch[index].tag.startswith("Vmm") and not stretch[index - 1].tag.startswith("P"):
        return False
    for word in reversed(stretch[max(index - _CLAUSE_REACH, 0) : index]):
        if word.text == "," or word.tag.startswith("Vm"):
            break
        if word.text in _SUBORDINATORS or word.text == "să":
            return False
    return True


def _by_neighbours(window: Sequence[Tagged], *, has_verb: bool) -> str:
    earlier, before, word, after, later = window
    text, tag = word.text, word.tag
    if text in _DEMONSTRATIVES and tag:
        # The demonstratives come before their noun; alone they are "acelea" and "acelora".
        is_possessor = text == "acele" and after.tag.endswith("oy")  # ácele ceasului
        is_determiner = after.tag.startswith(_AFTER_A_DETERMINER) and not is_possessor
        return word_classes.DETERMINER if is_determiner else "Ncfpry"
    if tag.startswith("Nc"):
        is_future = before.text in _BEFORE_INFINITIVE and before.tag.startswith("Va")
        if text[-1] in "ai" and (is_future or (before.lemma == "putea" and after.tag[:1] == "N")):
            return word_classes.INFINITIVE  # va masá, putem mobilá camera
        if tag == "Ncfpry" and "și" in (before.text, after.text):
            partner = earlier if before.text == "și" else later
            if partner.tag in ("Ncfp-n", "Ncmp-n"):
                return "Ncfp"  # A pair has the article or lacks it together: genți și curéle
        if text.endswith("ii") and tag[3:4] == "p" and (gender := _gender(before, after)):
            return f"Nc{gender}p"  # două cópii
        if tag.startswith("Ncfsrn"):
            if before.lemma == "fi" and text.endswith("ă") and not after.tag.startswith("A"):
                return word_classes.ADJECTIVE  # era haínă
            if not has_verb and before.tag.startswith("N") and before.tag.endswith("ry"):
                return word_classes.PRESENT  # soba dúduie
    if (
        tag == "Vmnp"
        and text.endswith("a")
        and before.tag.startswith("Vmp")
        and before.lemma not in _MODALS
    ):
        return "Ncfsry"  # am rupt pára
    is_object = before.tag.startswith("Vm") and before.lemma not in _COPULAS
    if tag == "Afpfsrn" and is_object and after.text == "de" and later.tag.startswith("Nc"):
        return "Ncfs"  # vinde móbilă de birou
    follows_preposition = before.tag.startswith("Sp") and before.text not in _ALSO_CONJUNCTIONS
    if follows_preposition and tag.startswith(("Vmii3s", "Vaii3s")):
        return "Ncfsry"  # în éra
    return word_classes.UNKNOWN


def _gender(before: Tagged, after: Tagged) -> str:
    """Of a plural noun, as far as the spelling of the words that agree with it shows."""
    if before.text in ("doi", "amândoi", "doisprezece", "mulți", "acești", "acei", "alți", "toți"):
        return "m"
    if before.text in ("două", "amândouă", "douăsprezece", "multe", "aceste", "acele", "alte"):
        return "f"
    return "f" if after.tag.startswith("A") and after.text.endswith(("te", "le", "me")) else ""
