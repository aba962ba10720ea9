"""The usual reading of vowel sequences, where the dictionary is silent or unreliable."""

import re

from spacy_ro_components.linguistics.pronouncing.respelling import MARKED, NON_SYLLABIC, NUCLEI

_V = f"[{NUCLEI}]"
_C = f"[^{NUCLEI}{NON_SYLLABIC}]"

# In order, each pattern finds unstressed letters that make no syllable.
_NON_SYLLABIC = tuple(
    re.compile(pattern)
    for pattern in (
        "e(?=A)|o(?=A)|e(?=a[^A-ZĂÂ]*$)|e(?=o$)",  # seară, soare, cartea, but not reangajat
        "(?<=[cg])e(?=a)|(?<=[cg]h)e(?=a)",  # ceainic, gheață
        f"(?<={_V})i$|(?<=[AEIOUĂÂăo])u$|(?<=[ae])u$",  # cai, lupii, leu
        f"(?<={_V})(?<![iI])i(?=[aeouăAEOUĂŏ])|^i(?=[aeouAEOUŏ])",  # baie, iar
        f"(?<={_V})u(?=[aăAĂ])",  # două, ziua
        f"(?<={_C})i(?=u(?:l|lui|le|ri|rile|rilor)?$)",  # studiu, meciul
        "(?<=[cg]h)i(?=[aouAOUŏ].)",  # chiar, unghiul
        "(?<=c)i(?=[OUŏ]|[ou].*[A-ZĂÂ])|(?<=g)i(?=[ou].*[A-ZĂÂ])",  # picior, ciudat
        f"(?<=[AEOUĂÂ])i(?={_C})(?!le$|lor$)",  # haină, but not femeile
        f"(?<={_C})(?<![bcdfghptv][lr])i$",  # lupi, but not membri
    )
)
_HAS_A_CHOICE = re.compile(f"{_V}{_V}|i$")

# After a consonant, Wiktionary makes a glide of i almost at random. It is one only in known stems.
_DOUBTFUL_GLIDE = re.compile(
    f"(?<={_C})(?:(?<![cgh])ĭ(?=[aeoAEOŏ])|(?<!^[oO]r)(?<![cșț])ĭ(?={_C}))"
)


def mark_glides(stressed: str) -> str:
    """Mark a word whose stress is known: "soAre" -> "sŏAre"."""
    for pattern in _NON_SYLLABIC if _HAS_A_CHOICE.search(stressed) else ():
        stressed = pattern.sub(_mark, stressed)
    return stressed


def without_doubtful_glides(respelling: str) -> str:
    return _DOUBTFUL_GLIDE.sub("i", respelling)


def _mark(found: re.Match[str]) -> str:
    return MARKED[found[0]]
