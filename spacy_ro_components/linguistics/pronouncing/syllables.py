"""Where the syllables of a respelling begin, by the rules of pronunciation in DOOM."""

import re
from functools import lru_cache
from itertools import pairwise

from spacy_ro_components.linguistics.pronouncing.respelling import NON_SYLLABIC, NUCLEI, spelling_of

_NUCLEUS = re.compile(f"[{NUCLEI}]")
_STOP_AND_LIQUID = "[bcfgkpv]l|[bcdfghkptv]r"
# What stands between two nuclei: what leans on the first, consonants, glides of the second.
_BETWEEN = re.compile(
    f"(?P<leaning>.*[{NON_SYLLABIC}](?=[^{NON_SYLLABIC}]))?"
    f"(?P<consonants>[^{NON_SYLLABIC}]*)[{NON_SYLLABIC}]*"
)
_ONE_ONSET = re.compile(f".?|[cg]h|{_STOP_AND_LIQUID}")
_LONGEST_ONSET = re.compile(
    f"(?:[sș](?:ch|[cpt][lr]?|f)|z[bdgv][lr]?|ml|[cg]h|{_STOP_AND_LIQUID}|.)$"
)
_LONGEST_CLUSTER = 12
# Parts that are still felt as such keep their letters together: dez-a-mă-gi, te-le-scop.
_PREFIX = re.compile(
    "(?:nemai|ne|re)?(?:dez(?=[aeiou])(?!ert|ider|ic|ir|is|ol)|sub(?=[aeiîourl])(?!i[ect]|er|re)"
    "|trans(?=[^aeiouc]|c[^r])|post(?=[uo][np])|în(?=a[^il]|ăl|ăs)"
    "|in(?=a|e[cdfgpsvx]|imagi|imit|o[fpx]|u[mt]))"
    "|nemai(?=...)|ne(?=[sșz][^aeiouăâî]...)|pre(?=[sș][cfp])(?!sc[ao]p)|re(?=scr|st[ar][bâu]|ș[cl])"
    "|(?:.{2,}[oi]|tele|.*șapte)(?=scop|scoap|sfer|sprezec|struct)|(?:ne)?[ao]bs(?=t)"
    "|(?:atot|răs|inter|super|hiper)(?=[îau])(?!un|uc|uf|ad|ar)|pro(?=scr|gn)"
)


def syllable_starts(respelling: str) -> list[int]:
    """Return the index of each syllable's first letter: "pĭAtră" -> [0, 3]."""
    nuclei = [found.start() for found in _NUCLEUS.finditer(respelling)]
    starts = [0]
    for first, second in pairwise(nuclei):
        start = max(first + 1, second - _LONGEST_CLUSTER)
        starts.append(start + _coda_length(respelling[start:second]))
    if prefix := _PREFIX.match(spelling_of(respelling)):
        for number, (first, second) in enumerate(pairwise(nuclei), start=1):
            if first < prefix.end() <= second:
                starts[number] = prefix.end()
    return starts


@lru_cache(maxsize=4096)
def _coda_length(between: str) -> int:
    parts = _BETWEEN.fullmatch(between)
    assert parts is not None
    leaning, consonants = len(parts["leaning"] or ""), parts["consonants"]
    if _ONE_ONSET.fullmatch(consonants):
        return leaning
    onset = _LONGEST_ONSET.search(consonants, 1)
    assert onset is not None
    return leaning + onset.start()
