"""What a tag says about stress. A word class is the start of an MSD tag."""

from functools import lru_cache

UNKNOWN = ""
# Nouns differ by gender and number (cópii, copíi) and by the article (úmbrele, umbréle), and
# verbs by tense (cấntă, cântắ).
NOUN, PROPER_NOUN, ADJECTIVE, DETERMINER, OTHER = "N", "Np", "A", "D", "R"
VERB, PRESENT, IMPERFECT, PERFECT, PLUPERFECT = "V", "Vmip", "Vmii", "Vmis", "Vmil"
INFINITIVE, PARTICIPLE, GERUND = "Vmn", "Vmp", "Vmg"

COMMON_NOUNS = ("Ncms", "Ncmp", "Ncfsry", "Ncfpry", "Ncfs", "Ncfp")
_VERB_FORMS = {
    **{"ip": PRESENT, "sp": PRESENT, "m": PRESENT},
    **{"ii": IMPERFECT, "is": PERFECT, "il": PLUPERFECT},
    **{"n": INFINITIVE, "p": PARTICIPLE, "g": GERUND},
}


@lru_cache(maxsize=2048)
def word_class(msd: str) -> str:
    """Reduce an MSD tag: "Vmsp3" -> "Vmip", "Ncfp-n" -> "Ncfp"."""
    match msd[:1]:
        case "N":
            return next(filter(msd.startswith, (*COMMON_NOUNS, PROPER_NOUN)), NOUN)
        case "A":
            return ADJECTIVE
        case "V":
            return _VERB_FORMS.get(msd[2:4]) or _VERB_FORMS.get(msd[2:3], VERB)
        case "D" | "P" | "T":
            return DETERMINER
        case "R" | "S" | "C" | "M" | "I" | "Q":
            return OTHER
        case _:
            return UNKNOWN


def broad_class(word_class: str) -> str:
    """Adjectives are stressed as nouns are."""
    return NOUN if word_class == ADJECTIVE else word_class[:1]
