"""Abbreviations, in lower case and without their last full stop, and what they stand for.

"păr." and "țel." are what restoring diacritics may make of "par." and "tel.".
"""

from spacy_ro_components.linguistics.normalizing.text import rows, word_set


def _table(table: str) -> dict[str, tuple[str, ...]]:
    return {key: tuple(forms) for keys, *forms in rows(table) for key in keys.split()}


# Followed by a number or a letter.
NUMBERED = _table("""
    art | articolul | articolului | articolele | articolelor
    alin al | alineatul | alineatului | alineatele | alineatelor
    lit | litera | literei | literele | literelor; pct | punctul | punctului | punctele | punctelor
    par păr parag paragr | paragraful | paragrafului | paragrafele | paragrafelor
    cap | capitolul | capitolului | capitolele | capitolelor; tit | titlul | titlului
    vol | volumul | volumului | volumele | volumelor
    pag p pg | pagina | paginii | paginile | paginilor; pp | paginile | paginilor
    fig | figura | figurii | figurile | figurilor; tab | tabelul | tabelului
    sec | secolul | secolului | secolele | secolelor
    poz | poziția | poziției | pozițiile | pozițiilor; bl | blocul | blocului; sc | scara | scării
    et | etajul | etajului; cam | camera | camerei; ap apt | apartamentul | apartamentului
    sect | sectorul | sectorului; cl cls | clasa | clasei; cat | categoria | categoriei
    ed | ediția | ediției; gr | gradul; ep | episodul | episodului; sem | semestrul | semestrului
    trim | trimestrul | trimestrului; ver | versiunea | versiunii; min | minutul | minutului
    ex | exercițiul | exercițiului
""")
# Followed by a name.
PLACES = _table("""
    str | strada | străzii; bd bdul b-dul blvd bld bul | bulevardul | bulevardului
    șos sos | șoseaua | șoselei; jud | județul | județului; com | comuna | comunei
    mun | municipiul | municipiului; p-ța pța | piața | pieței; spl | splaiul | splaiului
    loc | localitatea | localității; ed | editura | editurii; univ | universitatea | universității
    lic | liceul | liceului; mt | muntele | muntelui; m-ții | munții | munților
""")
# The last form is the one used beside another title or before a woman's name.
TITLES = _table("""
    dr | doctorul | doctorului | doctor; prof | profesorul | profesorului | profesor
    ing | inginerul | inginerului | inginer; av | avocatul | avocatului | avocat
    conf | conferențiarul | conferențiarului | conferențiar; lect | lectorul | lectorului | lector
    asist | asistentul | asistentului | asistent
    acad | academicianul | academicianului | academician
    ec | economistul | economistului | economist; arh | arhitectul | arhitectului | arhitect
    pr | preotul | preotului | preot; col | colonelul | colonelului | colonel
    gen g-ral | generalul | generalului | general; mr | maiorul | maiorului | maior
    lt | locotenentul | locotenentului | locotenent; cpt | căpitanul | căpitanului | căpitan
    plt | plutonierul | plutonierului | plutonier; drd | doctorandul | doctorandului | doctorand
    sg serg | sergentul | sergentului | sergent; insp | inspectorul | inspectorului | inspector
    dir | directorul | directorului | director
""")
ADDRESS = _table("""
    dl d-l d-nul dnul | domnul | domnului; dna d-na | doamna | doamnei
    dra d-ra d-șoara | domnișoara | domnișoarei; dlui d-lui | domnului; dnei d-nei | doamnei
    drei d-rei d-șoarei | domnișoarei; d-nii dnii | domnii | domnilor; dlor d-lor | domnilor
    dle d-le d-nule | domnule; d-nă | doamnă; d-nele | doamnele | doamnelor
""")
# Each of these may end a sentence.
CLOSING = _table("""
    etc | etcetera; dvs dv d-v d-voastră d-stră dvoastră | dumneavoastră; d-ta | dumneata
    d-tale | dumitale; d-sa | dumneasa; d-sale | dumisale; d-zeu | Dumnezeu; ș.a | și altele
    ș.a.m.d s.a.m.d șamd | și așa mai departe; î.hr î.h îhr î.chr i.hr | înainte de Hristos
    d.hr d.h dhr d.chr | după Hristos; î.e.n î.en i.e.n i.en | înaintea erei noastre
    e.n | era noastră; a.c | anul curent; crt | curent; urm | următoarele; jr | junior
    colab | colaboratorii
    ibid | ibidem; op.cit | opera citată; a.m | a em; p.m | pe em; i.v | intravenos
    i.m | intramuscular; c.civ | Codul civil; c.pen | Codul penal; c.fisc | Codul fiscal
    c.proc.civ c.pr.civ | Codul de procedură civilă; c.proc.pen c.pr.pen | Codul de procedură penală
    ltd | limited; săpt | săptămâna; buc | bucata; pers | persoane; mld | miliarde; mln | milioane
""")
OPENING = _table("""
    cca | circa; aprox | aproximativ; vs | versus; resp | respectiv; obs | observație
    n.r n.red | nota redacției; n.a | nota autorului; n.tr n.trad | nota traducătorului
    n.n | nota noastră; n.b | nota bene; p.s | post-scriptum; m.of m.o | Monitorul Oficial
    max | maximum; i.e | adică; e.g d.ex | de exemplu; a.î | astfel încât
    d.p.d.v dpdv | din punct de vedere; gh ghe | Gheorghe; șt | Ștefan; c-tin | Constantin
    coord | coordonator; engl | engleză; trad | traducere; cf | conform; adj | adjunct
    prel | prelungirea; înv | învățător; tg | Târgu; rm | Râmnicu; tel țel | telefon
    vit | vitamina; dg dgn | diagnostic
""")
# Also ordinary words or other abbreviations, so they need their full stop and their context.
WORDS_TOO = word_set("""
    al cap par cam cat sec tab trim apt ver loc sos gen col asist bul lic ex p min mr ec dir buc
    pers max adj trad prel înv cf obs șt tel urm tit sem ep gr mt com pr av ed et sc cl conf lect
    arh serg păr țel vit dg
""")
# In brackets after a name: "(n. 1850 - d. 1889)".
BIOGRAPHICAL = {"n": "născut", "d": "decedat", "m": "mort"}
NEED_FULL_STOP = WORDS_TOO - word_set("max min tel țel ex")
_SPECIAL = word_set("nr sf v") | set(BIOGRAPHICAL)
WRITTEN = frozenset({*NUMBERED, *PLACES, *TITLES, *ADDRESS, *CLOSING, *OPENING, *_SPECIAL})
