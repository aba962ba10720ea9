"""The two reduced tag sets, derived from a MULTEXT-East MSD tag: Ncfsry -> NSRY -> N.

An MSD is a part of speech and then one letter for each attribute, or "-" where it has none.
The treebank names punctuation in capitals instead: COMMA, PERIOD.
"""

from functools import lru_cache

PUNCTUATION = "Z"
_DIRECT_OR_OBLIQUE = {"n": "r", "a": "r", "g": "o", "d": "o"}


def root_pos(msd: str) -> str | None:
    """The part of speech alone (RPOS). Whitespace and untagged tokens have none."""
    if not msd[:1].isalpha():
        return None
    return PUNCTUATION if len(msd) > 1 and msd.isupper() else msd[0]


@lru_cache(maxsize=2048)
def corpus_tag(msd: str) -> str | None:
    """The tag of tiered tagging (CTAG): the MSD less what the spelling gives away."""
    pos = root_pos(msd)
    if pos is None:
        return None
    if pos == PUNCTUATION:
        return msd
    return _reduce(msd.ljust(15, "-")).replace("-", "").upper()


def _reduce(msd: str) -> str:
    match msd[0], msd[1]:
        case "N", "p":
            return "NP"
        case "N", _:
            return "N" + (msd[3:6] if msd[3:6] != "---" else "N")
        case "A", _:
            # An adjective shows its case in the singular only when it is oblique.
            return "A" + msd[4:7].replace("rn", "n")
        case "V", _:
            return _reduce_verb(msd)
        case "P" | "D", _:
            return _reduce_pronoun(msd)
        case "T", _:
            return "T" + msd[3:5]
        case ("C", "r") | ("R", "c") | ("Q", _):
            return msd[:2]
        case _:
            return msd[0]


def _reduce_verb(msd: str) -> str:
    kind, mood, _, person, number, gender = tuple(msd[1:7])
    if kind == "a":
        return f"VA{person}{number}"
    if mood == "p":
        return f"VP{number}{gender}"
    return "V" + (mood if mood in "ng" else person)


def _reduce_pronoun(msd: str) -> str:
    kind, _, _, number, case = tuple(msd[1:6])
    broad_case = _DIRECT_OR_OBLIQUE.get(case, case)
    match kind:
        case "p":
            return f"PP{number}{case}"
        case "x":
            return f"PX{case}"
        case "d":
            return f"DM{number}{broad_case}"
        case "w":
            return f"REL{broad_case}"
        case "s" | "h":
            return f"PS{number}"
        case _:
            return "PI"
