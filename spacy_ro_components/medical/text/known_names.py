"""Common given names and surnames, in lower case and without diacritics."""

import re
from functools import cache

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.linguistics.letters import standardize, strip_diacritics

# Those that neither Faker lists nor `_ROMANIAN_SURNAME` shows.
_ROMANIAN = """
achim alexe anghel apostol avram baciu badea balan banica barbulea bodea bogdan boboc bucur bunea
burcea burlacu calin catana chirila chiriac chis ciocan cojocar coman costea cozma craciun cretu
crisan dascalu david dragan dragomir dumitru farcas fodor ghita gavrila grigoras groza ignat ilie
ionita iordan irimia ispas istrate ivan kovacs lazar luca lupsa manea marcu mihalcea miron mitrea
moga moise moldovan morar muntean muresan nagy neacsu nedelcu negoita negrea nicoara nita olar
oltean oprisan paduraru pana panait pasca paun petre pintilie pirvu popovici prodan rata roman rotar
rus sabau sava serban simion sirbu soare stroe szabo tanase tataru toader trandafir trifan tudose
turcu udrea ungur varga vlad voica zaharia zamfir
"""
# But for a gerund ("avându-se"), a word that ends in a bare u is nearly always a surname: Lupu.
_ROMANIAN_SURNAME = re.compile(
    r"(?!..+[ai]ndu$).+(?:[aeiou](?:[^aeiou]{1,2}(?<![^aeiou][rl])|sc)u|oiu|ache)"
)

# Names that are also words of clinical notes, and so count only where they stand as names.
CLINICAL = frozenset(
    " ".join([
        "alin ana aura ciocan clara constanta eva floare flora iris marin marina maxim mina negru",
        "pana patru rata rosu roza sever situ soare speranta violeta",
        "ball bell best black brady branch bridges bright brown burns case chambers colon cross",
        "crystal day diamond fields frank french gene glass good gray green gross holder hood horn",
        "key little long mark marks max may moody pace ray rice rose sharp short small stone",
        "strong walker wall walls ward weeks white whitehead young",
    ]).split()
)  # fmt: skip


def is_known_name(word: str, language: str) -> bool:
    if word in CLINICAL:
        return False
    return word in _listed(language) or (
        language == "ro" and _ROMANIAN_SURNAME.fullmatch(word) is not None
    )


@cache
def _listed(language: str) -> set[str]:
    with needs_extra("medical"):
        from faker.providers.person import en_US, ro_RO

    people = (ro_RO if language == "ro" else en_US).Provider
    written = " ".join([*people.first_names, *people.last_names])
    names = set(strip_diacritics(standardize(written)).lower().split())
    if language == "en":
        return names
    return names | set(_ROMANIAN.split()) | {f"{name[:-1]}ei" for name in names if name[-1] == "a"}
