"""Neighbours that only punctuation may part. `index` is the first one's place in its sentence."""

from collections.abc import Sequence

from spacy_ro_components.linguistics.phrasing.words import Word

# Prepositions, conjunctions, articles, particles, auxiliaries, "foarte", "care" and "când".
_OPENERS = ("S", "C", "T", "Q", "Va", "Rp", "Pw", "Rw", "Dw")
_FOCUSING = frozenset(["doar", "numai", "chiar", "nici", "decât", "circa", "aproximativ"])
_NOUNS = ("N", "Y", "X")
_NOMINALS = (*_NOUNS, "A")
_QUANTITIES = ("M", "PERCENT")
_PARTICIPLE, _GERUND = "Vmp", "Vmg"
_LINKS = frozenset(["de", "din", "și", "la", "pe", "cu", "pentru", "a", "al", "ai", "ale", "lui"])
# Prepositions and conjunctions of two words, by their second.
_COMPOUNDS = {
    "de": "față înainte afară alături dincolo aproape indiferent funcție loc timp astfel fel atât",
    "cu": "împreună odată începând raport legătură conformitate comparativ comparație",
    "la": "privire referitor referitoare",
    "că": "așa astfel",
    "încât": "așa astfel",
    "ce": "timp vreme ceea",
    "să": "înainte",
}


def forbids_break(words: Sequence[Word], index: int) -> bool:
    left, right, linked = _neighbours(words, index)
    return (
        left.is_weak
        or left.tag.startswith(_OPENERS)
        or left.form in _FOCUSING
        or left.form in _COMPOUNDS.get(right.form, "").split()
        or _in_name(left, linked)
        or _in_quantity(left, right, linked)
        or _in_noun_phrase(left, right)
    )


def forbids_pause(words: Sequence[Word], index: int) -> bool:
    """A reader may linger at some places where a silence would mislead."""
    left, right, linked = _neighbours(words, index)
    return (
        forbids_break(words, index)
        or _takes_complement(left, right, linked)
        or _are_paired(words, index)
    )


def _neighbours(words: Sequence[Word], index: int) -> tuple[Word, Word, Word]:
    """A word, the next, and the next but for a linking word."""
    left, right, *rest = words[index : index + 3]
    return left, right, rest[0] if rest and right.form in _LINKS else right


def _in_name(left: Word, linked: Word) -> bool:
    """As in "Ion Popescu" and "Curtea de Apel"."""
    return all(word.is_capitalized and word.tag.startswith(_NOMINALS) for word in (left, linked))


def _in_quantity(left: Word, right: Word, linked: Word) -> bool:
    """As in "5 km", "20 de lei", "douăzeci și cinci", "articolul 5" and "încă trei"."""
    if left.tag.startswith(_QUANTITIES):
        opens_phrase = right.first_tag.startswith(("C", "V", "Pp", "Px", "Pw", "Q", "Rw", "S"))
        return not opens_phrase or right.form in ("de", "din", "la") or linked.tag.startswith("M")
    is_number = right.first_tag.startswith(("M", "Y"))
    is_rate = left.tag.startswith("Y") and right.form in ("pe", "la")
    return is_rate or (is_number and left.tag.startswith((*_NOUNS, "R")))


def _in_noun_phrase(left: Word, right: Word) -> bool:
    """As in "această carte", "legea nouă", "fiul său", "domnul Pop" and "ușa casei"."""
    if left.tag.startswith(("D", "Pi")):
        return not left.tag.startswith("Ds") and right.first_tag.startswith(("N", "A", "M", "D"))
    is_genitive = right.tag.startswith("Nc") and right.tag[4:5] == "o"
    modifies = is_genitive or right.first_tag.startswith(("A", "Ds", "Np", "Ts"))
    return modifies and left.tag.startswith(_NOMINALS)


def _takes_complement(left: Word, right: Word, linked: Word) -> bool:
    """As in "modul de lucru", "golurile marcate", "bazată pe", "ia măsuri" and "vrea să"."""
    if left.tag.startswith("V"):
        complements = ("N", "A", "M", "T", "D", "Qs", "Vmn", _PARTICIPLE)
        is_modifier = left.tag.startswith((_PARTICIPLE, _GERUND))
        return right.first_tag.startswith((*complements, "S") if is_modifier else complements)
    is_attribute = right.form in ("de", "din", "dintre") and linked.form not in ("la", "cauza")
    return left.tag.startswith(_NOMINALS) and (
        is_attribute or right.first_tag.startswith(_PARTICIPLE)
    )


def _are_paired(words: Sequence[Word], index: int) -> bool:
    """As in "zidurile și șanțurile" and "ușoară sau moderată"."""
    left, right, *rest = words[index : index + 3]
    return (
        right.form in ("și", "sau", "ori")
        and left.tag.startswith(_NOMINALS)
        and any(word.tag[:1] == left.tag[:1] for word in rest)
    )
