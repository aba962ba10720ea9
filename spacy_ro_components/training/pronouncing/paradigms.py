"""Carrying a lemma's stress and glides to its inflected forms."""

import re
from functools import lru_cache

from spacy_ro_components.linguistics.pronouncing import word_classes
from spacy_ro_components.linguistics.pronouncing.respelling import (
    VOWELS,
    replace_letter,
    spelling_of,
    stress_of,
)
from spacy_ro_components.training.pronouncing.glides import mark_glides

_GROUP = re.compile(f"[{VOWELS}]+")
_VOWEL_PAIR = re.compile(f"[{VOWELS}]{{2}}")
_INFINITIVE_ENDING = re.compile("(?:ea|a|i|î)$")
_STRESSED_SUFFIX = re.compile("(?:ez[ie]?|e?ază|[eă]sc|[eă]șt[ie]|e?ască)$")
# The stress falls on the last vowel before these endings.
_ENDINGS = {
    word_classes.GERUND: re.compile("ndu?$"),
    word_classes.PARTICIPLE: re.compile("[tsțș][ăeiu]?$"),
    word_classes.IMPERFECT: re.compile("(?<=a)(?:m|i|u|ți)?$"),
    word_classes.PLUPERFECT: re.compile("se(?:m|și|ră|răm|răți)?$"),
}
_PERFECT_ENDINGS = {"s1": "i$", "s2": "și$", "s3": "$", "p1": "răm$", "p2": "răți$", "p3": "ră$"}

# Verbs whose present is stressed a syllable before the end of the stem: cúmpără, víndecă.
_RETRACTING = re.compile(
    r"""(?: [uâă]i | [âă]ia | ă[rndt]a | inua | (?:rop|per|fur|gâr|ășt|ârz|âș|ăd|gh)ia
    | (?:d|m|n|t|ur|ufl|upl|ul|ăl|rb|rs)eca | (?:pied|pred|umin|zdrum|pur|ers|ret|oft|ârt|căl)ica
    | (?:ăl|m)ega | (?:lb|g|i|ec|tri)era | (?:lb|rb|ic|buc|em|rm|st|nt|ut|ăt|nz)ura
    | (?:g|um)eta | (?:mer|erc)ita | (?:ăc|unc|mp|rp|ăt)ina | [eă]z[ei]ma | ciuma | ătăma | âdila
    | ișuna | (?:el|ov)ița | urăța | ău[dg]a | aplauda | (?:suf|cop)eri | sprijini
    | nă[bd]uși | căni | (?:if|publ|pract|crit|comun|fabr|vend|abd)ica | (?:elim|dom|term|tam)ina
    | (?:solic|felic|neces)ita | considera | circula | participa | tăbărî )$""",
    re.VERBOSE,
)
_NOT_RETRACTING = re.compile("(?:presăra|tăia|văpăia|jupui|arăta|îmbăta|desfăta)$")


def inflect_nominal(lemma: str, form: str) -> str | None:
    """Respell a form of a respelled noun or adjective: "frumOs", "frumoase" -> "frumŏAse"."""
    stress = stress_of(lemma)
    assert stress is not None
    return _respell(form, _carry_stress(spelling_of(lemma), stress, form), lemma)


def inflect_verb(lemma: str, form: str, word_class: str, person: str) -> str | None:
    """Respell a form of a respelled infinitive. `person` is "s1" to "p3"."""
    return _respell(form, _verb_stress(lemma, form, word_class, person), lemma, is_verb=True)


def respell_infinitive(infinitive: str) -> str | None:
    """The conjugation in -e is stressed on the stem, and the others on the ending."""
    end = len(infinitive) - infinitive.endswith("e")
    return _respell(infinitive, _last_vowel(infinitive[:end]), "")


def _verb_stress(lemma: str, form: str, word_class: str, person: str) -> int | None:
    infinitive = spelling_of(lemma)
    stem_stressed = infinitive.endswith("e")
    if word_class in _ENDINGS:
        return _vowel_before(_ENDINGS[word_class], form)
    if word_class == word_classes.PERFECT:
        ending = _PERFECT_ENDINGS[person]
        if stem_stressed and person not in ("s1", "s2"):  # mérse and mérseră, but merséi
            ending = f"(?:se)?{ending}"
        return _vowel_before(ending, form)
    if stem_stressed:
        return _carry_stress(infinitive, stress_of(lemma) or 0, form)
    if word_class == word_classes.INFINITIVE:
        return _last_vowel(form)
    if person in ("p1", "p2"):
        return _vowel_before("(?:m|ți)$", form)
    stem = _INFINITIVE_ENDING.sub("", infinitive)
    suffix = _STRESSED_SUFFIX.search(form)
    if suffix and suffix.start() >= len(stem) - 1 and len(form) > len(stem) + 1:
        return suffix.start() + suffix[0].startswith("ea")
    stress = _present_stress(lemma, stem)
    return None if stress is None else _carry_stress(stem, stress, form)


@lru_cache(maxsize=16)
def _present_stress(lemma: str, stem: str) -> int | None:
    nuclei = [index for index, letter in enumerate(lemma[: len(stem)]) if letter in VOWELS]
    infinitive = spelling_of(lemma)
    retracts = _RETRACTING.search(infinitive) and not _NOT_RETRACTING.search(infinitive)
    if not nuclei:
        return None
    return nuclei[-2] if retracts and len(nuclei) > 1 else nuclei[-1]


def _carry_stress(source: str, stress: int, form: str) -> int | None:
    """Find the same vowel by counting vowel groups, since they alternate: fată, fete."""
    source_groups, groups = _groups(source), _groups(form)
    number = next(n for n, (_, end) in enumerate(source_groups) if stress < end)
    if number >= len(groups):
        return None
    (source_start, _), (start, end) = source_groups[number], groups[number]
    group = form[start:end]
    index = start + stress - source_start
    if not group.startswith(source[source_start : stress + 1]):
        if source_start < stress and index < end and group.startswith(source[source_start:stress]):
            return index  # băiat, băieți
        return start + next(group.index(vowel) for vowel in "aăâeouiî" if vowel in group)
    # "seri" to "seară" is a diphthong; "idee" to "ideea" is not.
    broken = form[index : index + 2] in ("oa", "ea") and index + 2 < len(form)
    return index + (broken and source[stress + 1 : stress + 2] != "a")


def _respell(form: str, stress: int | None, lemma: str, *, is_verb: bool = False) -> str | None:
    """Read each vowel group as the lemma does where it has the same one, and else by rule."""
    if stress is None:
        return None
    stressed = replace_letter(form, stress, form[stress].upper())
    respelling = mark_glides(stressed)
    if not _VOWEL_PAIR.search(form):
        return respelling
    source = spelling_of(lemma)
    for (source_start, source_end), (start, end) in zip(
        _groups(source), _groups(form), strict=False
    ):
        theirs, ours = source[source_start:source_end], form[start:end]
        if source_end == len(source) and form != source:
            # An ending regroups the last vowels (leu, le-ul), but not those of cre-a, cre-at.
            shared = 1 if is_verb and lemma.endswith("eA") and ours.startswith("ea") else 0
        elif theirs == ours and (end < len(form) or form == source):
            shared = len(ours)
        else:  # piatră, pietre
            shared = int(theirs[0] == ours[0] == "i" and min(len(theirs), len(ours)) > 1)
        for offset in range(shared):
            if start + offset != stress:
                letter = lemma[source_start + offset].lower()
                respelling = replace_letter(respelling, start + offset, letter)
    return respelling


def _groups(word: str) -> list[tuple[int, int]]:
    return [found.span() for found in _GROUP.finditer(word)]


def _last_vowel(letters: str) -> int | None:
    return next((i for i in reversed(range(len(letters))) if letters[i] in VOWELS), None)


def _vowel_before(ending: str | re.Pattern[str], form: str) -> int | None:
    found = re.search(ending, form)
    return _last_vowel(form[: found.start()]) if found else None
