"""Words that a number names instead of counting: "articolul 25", "anul 2002", "tip 2"."""

from spacy_ro_components.linguistics.normalizing.text import (
    DASH,
    LETTER,
    Text,
    pattern,
    rows,
    word_set,
)

MONTHS = (
    *("ianuarie", "februarie", "martie", "aprilie", "mai", "iunie", "iulie", "august"),
    *("septembrie", "octombrie", "noiembrie", "decembrie"),
)


def _inflect(masculine: str, feminine: str) -> frozenset[str]:
    """Return the definite forms of nouns, of which the feminine come with their other stem."""
    endings = ("ul", "ului", "ele", "elor", "urile", "urilor")
    forms = {stem + ending for stem in masculine.split() for ending in endings}
    for definite, stem in (row[0].split() for row in rows(feminine)):
        forms |= {definite, f"{stem}i", f"{stem}le", f"{stem}lor", f"{stem[:-1]}ei"}
    return frozenset(forms)


# The parts of a document, which may be numbered "2.1", "(3)" or "5^1".
PARTS = _inflect(
    "articol alineat punct subpunct paragraf capitol subcapitol titl tabel volum apendic grafic",
    "litera litere; anexa anexe; secțiunea secțiuni; figura figuri; versiunea versiuni;"
    "partea părți; poziția poziții; teza teze; lecția lecții; regula reguli; cartea cărți;"
    "subsecțiunea subsecțiuni; caseta casete; schema scheme; planșa planșe",
) | word_set("art alin lit pct par cap fig tab vol poz v ver")

LABELS = (
    PARTS
    | _inflect(
        "număr an secol loc etaj bloc apartament sector grad tip nivel stadi lot grup sezon episod"
        " minut kilometr cod corp regiment batalion trimestr semestr premi mileni act cicl tom"
        " tramvai autobuz trase peron canal dosar ordin decret regulament rang război factor tur"
        " schimb cromozom model rând pas exemplar",
        "pagina pagini; clasa clase; grupa grupe; camera camere; linia linii; nota note;"
        "scara scări; seria serii; etapa etape; ediția ediții; categoria categorii; faza faze;"
        "legea legi; directiva directive; decizia decizii; hotărârea hotărâri; liga ligi;"
        "divizia divizii; armata armate; zona zone; varianta variante; sala săli; secția secții;"
        "ordonanța ordonanțe; rezoluția rezoluții; formula formule; cifra cifre; runda runde",
    )
    | word_set("anii anilor nr p pp pag sec bl sc et ap sect cl cat tip grad nivel etaj confort")
)

ITEM = r"\(?(?:\d(?:[.^]?\d){0,9}+|[IVXL]{1,7}\b|[a-zșț](?:\^\d\d?)?(?=\)))\)?"
_LABEL = rf"(?<!{LETTER})({LETTER}{{1,20}})(\.?) ?\(?"
_DIRECT = pattern(rf"{_LABEL}(?:{ITEM} ?{DASH}{{1,2}} ?\(?)?$")
_LISTED = pattern(rf"{_LABEL}(?:{ITEM}(?:,? și |, | sau | ?{DASH}{{1,2}} ?)\(?)*$")


def label_before(text: Text, at: int, *, listed: bool = False) -> str:
    """Return the label of the number at `at`, or "". With `listed`, 7 in "art. 5 și 7" has one."""
    match = text.ends_with(_LISTED if listed else _DIRECT, at)
    if match is None:
        return ""
    word = match[1].lower()
    # After a whole word, a full stop has ended the sentence.
    return word if word in LABELS and not (match[2] and len(word) > 4) else ""
