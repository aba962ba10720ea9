"""The noun that a number counts: "2 foarte frumoase biserici" is feminine."""

from dataclasses import dataclass

from spacy_ro_components.linguistics.normalizing.text import (
    Analysis,
    Text,
    Word,
    pattern,
    rows,
    word_set,
)
from spacy_ro_components.linguistics.numerals import Gender


@dataclass(frozen=True)
class Noun:
    """`common` marks the nouns that are counted so often that they outweigh any tag or label."""

    gender: Gender
    common: bool = False


def _forms(table: str, gender: Gender, column: int) -> dict[str, Noun]:
    return {row[0].split()[column]: Noun(gender, common=True) for row in rows(table)}


_COMMON = {
    Gender.MASCULINE: """
        an ani; leu lei; ban bani; euro euro; dolar dolari; cent cenți; franc franci; yen yeni
        metru metri; kilometru kilometri; centimetru centimetri; milimetru milimetri; litru litri
        mililitru mililitri; om oameni; copil copii; locuitor locuitori; membru membri; bit biți
        pacient pacienți; elev elevi; volt volți; inch inchi; octet octeți; pas pași; ron roni
    """,
    Gender.FEMININE: """
        zi zile; oră ore; lună luni; săptămână săptămâni; secundă secunde; dată ori; noapte nopți
        mie mii; sută sute; persoană persoane; tonă tone; liră lire; milă mile; pagină pagini
        cameră camere; bucată bucăți; linguriță lingurițe; lingură linguri; cană căni; țară țări
        tabletă tablete; fiolă fiole; capsulă capsule; doză doze; calorie calorii; femeie femei
        unitate unități; victimă victime; mașină mașini; casă case; carte cărți; parte părți
        clasă clase; piesă piese; firmă firme; fată fete; etapă etape; navă nave; felie felii
    """,
    Gender.NEUTER: """
        minut minute; grad grade; milion milioane; miliard miliarde; trilion trilioane; ou ouă
        kilogram kilograme; gram grame; miligram miligrame; hectar hectare; punct puncte
        procent procente; loc locuri; caz cazuri; vot voturi; gol goluri; etaj etaje; stat state
        secol secole; deceniu decenii; comprimat comprimate; exemplar exemplare; meci meciuri
        avion avioane; salariu salarii; pahar pahare; volum volume; proiect proiecte; oraș orașe
        scaun scaune; apartament apartamente; bilet bilete; articol articole; telefon telefoane
    """,
}
_SINGULARS = {k: v for g, table in _COMMON.items() for k, v in _forms(table, g, 0).items()}
_PLURALS = {k: v for g, table in _COMMON.items() for k, v in _forms(table, g, 1).items()}
SINGULAR_OF = {
    plural: singular
    for table in _COMMON.values()
    for singular, plural in (row[0].split() for row in rows(table))
}

# Words that often follow a number without being counted by it.
FUNCTION_WORDS = word_set("""
    a acolo acum adică ai aici al ale alte alți am ambele anterior apare apoi aproape ar are asta
    astăzi astfel asupra atât atunci au avea azi bis ca care că când căci către cât câte ce cea cei
    cel cele chiar ci conform contra cu cum dacă dar de deci decât deja deoarece despre deși devine
    din dintre doar după e ea ei el ele era erau este etc eu exclusiv există face fără față fi fie
    fiecare fiind foarte fost i iar ieri inclusiv îi îl îmi împotriva în înainte încă încoace însă
    între își îți la lângă le li lor lui mai mă mâine mi minus ne ni nici noi nu numai o ori pe
    pentru peste până plus poate pot potrivit precum prevede prin privind respectiv rămâne s sau
    să se spre spune sub sunt și te ter toate tot totuși toți trebuie un unde unei unele unui va
    vă vei vi voi vom vor
""")
# These stand between a number and its noun and show no gender.
_MODIFIERS = word_set("foarte mai prea noi mari mici vechi largi lungi asemenea dragi")

_FEMININE_IN_I = word_set("""
    alei amenzi aripi bănci benzi biblioteci biserici boli chei cheltuieli clinici comenzi comori
    culori curți cămăși cărămizi cruci dobânzi dovezi erori fabrici flori fântâni grădini greșeli
    hărți idei inimi închisori lămpi legi limbi lumi lumini mâini mărci măști mingi mori nevoi
    nunți oglinzi oi perechi plăci ploi politici porți povești pungi reguli republici roți săli
    sărbători sarcini scrisori stânci surori școli tehnici tumori țevi urechi uși vaci valori vieți
    voci bărci ciuperci găini gropi ligi pisici vulpi pâini furnici lăzi frunți punți cozi
""")
_MASCULINE_IN_RI = word_set("""
    boieri călugări cavaleri fermieri fluturi iepuri ingineri lideri manageri martiri mineri
    musafiri ofițeri parteneri pasageri pompieri prizonieri reporteri struguri subofițeri suporteri
    șoferi șomeri tauri tineri trandafiri unguri vulturi fii meri peri veri
""")
_FEMININE_PLURAL = pattern(r"(?:e|[ăâeiu]ri|ăți|iuni|[gd]ini|imi|ăzi|ăi|[^p]ii)$")
_NEUTER_PLURAL = pattern(r"(?:uri|oane|[^i]ente|aje|oare|ete|cte|ule|cole|ame|eme|ee)$")
_NOMINAL_PLURAL = pattern(r"(?:(?<!ulu)(?<!e)i|oane|ente|aje|ințe|anțe|ete|ule|cole|ame|eme)$")
_MASCULINE_IN_E = word_set("""
    arbore câine dinte frate iepure munte nume pepene perete pește președinte părinte rege șarpe
    vicepreședinte
""")


def counted_noun(text: Text, at: int, *, singular: bool = False) -> Noun | None:
    """Return the indefinite noun that opens the words after `at`, past any adjectives."""
    for _ in range(4):
        word = text.word_after(at)
        form = word.text.lower()
        if common := (_SINGULARS if singular else _PLURALS).get(form.partition("-")[0]):
            return common
        tag = text.analysis(word.start).tag if form else ""
        if form not in _MODIFIERS and not (tag.startswith("Af") and _precedes_noun(text, word)):
            return _noun(word.text, text.analysis(word.start), singular) if form else None
        at = word.end
    return None


def plural_gender(form: str, analysis: Analysis) -> Gender:
    """Tell the gender of a plural: the treebank tags neuter plurals as feminine."""
    form = form.lower()
    if form in _PLURALS:
        return _PLURALS[form].gender
    if form.endswith("e") or form in _FEMININE_IN_I:
        feminine = True
    elif form in _MASCULINE_IN_RI:
        feminine = False
    elif analysis.tag[2:4] in ("fp", "mp"):
        feminine = analysis.tag[2] == "f"
    else:
        feminine = bool(_FEMININE_PLURAL.search(form))
    if not feminine:
        return Gender.MASCULINE
    if analysis.lemma and analysis.lemma != form:
        return Gender.FEMININE if analysis.lemma.endswith(("ă", "e", "a")) else Gender.NEUTER
    return Gender.NEUTER if _NEUTER_PLURAL.search(form) else Gender.FEMININE


def _precedes_noun(text: Text, word: Word) -> bool:
    following = text.word_after(word.end)
    return bool(following.text) and text.analysis(following.start).tag.startswith("Nc")


def _noun(written: str, analysis: Analysis, singular: bool) -> Noun | None:
    form, tag = written.lower(), analysis.tag
    if form in FUNCTION_WORDS or len(form) < 3 or form.partition("-")[0] in FUNCTION_WORDS:
        return None
    if singular:
        return _singular(form, tag) if written.islower() else None
    if form.endswith("-uri"):
        return Noun(Gender.NEUTER)
    if tag:
        is_plural = tag[:2] in ("Nc", "Af") and "p" in tag[3:5] and "y" not in tag
        # A participle is a noun here: "12 răniți".
        is_plural |= tag.startswith("Vmp--p")
    else:
        is_plural = written.islower() and bool(_NOMINAL_PLURAL.search(form) or form[-1] == "e")
    return Noun(plural_gender(form, analysis)) if is_plural else None


def _singular(form: str, tag: str) -> Noun | None:
    if tag:
        if not (tag.startswith("Nc") and tag[3:4] == "s" and "y" not in tag):
            return None
        return Noun(Gender.FEMININE if tag[2] == "f" else Gender.MASCULINE)
    if form.endswith(("ul", "a", "i", "ează", "ește")):
        return None
    feminine = form.endswith(("ă", "e")) and form not in _MASCULINE_IN_E
    return Noun(Gender.FEMININE if feminine else Gender.MASCULINE)
