"""The usual reading of vowel sequences, for the parts of a word that no dictionary gives."""

import re

from spacy_ro_components.linguistics.pronouncing.respelling import MARKED, NON_SYLLABIC, NUCLEI

_V = f"[{NUCLEI}]"
_C = f"[^{NUCLEI}{NON_SYLLABIC}]"

# In order, each pattern finds unstressed letters that make no syllable.
_NON_SYLLABIC = tuple(
    re.compile(pattern)
    for pattern in (
        "e(?=A)|o(?=A)|e(?=a[^A-ZĂÂ]*$)",  # seară, soare, cartea, but not reangajat
        f"(?<={_V})i$|(?<=[AEIOUĂÂăo])u$|(?<=[ae])u$",  # cai, lupii, leu
        f"(?<={_V})(?<![iI])i(?=[aeouăAEOUĂŏ])|^i(?=[aeouAEOUŏ])",  # baie, iar
        f"(?<={_V})u(?=[aăAĂ])",  # două, ziua
        f"(?<={_C})i(?=u$)",  # studiu
        "(?<=[cg]h)i(?=[aouAOUŏ].)",  # chiar, unghiul
        "(?<=c)i(?=[OUŏ]|[ou].*[A-ZĂÂ])|(?<=g)i(?=[ou].*[A-ZĂÂ])",  # picior, ciudat
        f"(?<=[AEOUĂÂ])i(?={_C})(?!le$|lor$)",  # haină, but not femeile
        f"(?<={_C})(?<![bcdfghptv][lr])i$",  # lupi, but not membri
    )
)
# The x of ex- before a vowel is voiced in these stems.
_VOICED_X = re.compile(
    r"^(?:in|ne|re|co|pre|supra|sub|auto)?ex(?=a[cglmsr]|e[cgmr]|i[gls]|o[dnrt]|u[bl]|h?[ao][ru])"
    r"|^aux(?=il)",
    re.IGNORECASE,
)


def mark_glides(stressed: str) -> str:
    """Mark a word whose stress is known: "soAre" -> "sŏAre"."""
    for pattern in _NON_SYLLABIC:
        stressed = pattern.sub(_mark, stressed)
    return stressed


def mark_voiced_x(respelling: str) -> str:
    return _VOICED_X.sub(lambda found: found[0][:-1] + MARKED["x"], respelling)


def _mark(found: re.Match[str]) -> str:
    return MARKED[found[0]]
