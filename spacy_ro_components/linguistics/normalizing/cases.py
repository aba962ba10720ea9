"""The case that an abbreviation hides: "potrivit art. 10" -> "potrivit articolului zece"."""

from spacy_ro_components.linguistics.normalizing.nouns import FUNCTION_WORDS
from spacy_ro_components.linguistics.normalizing.text import Text, pattern, word_set

# Prepositions, articles and participles that take the genitive or the dative.
_GOVERNORS = word_set("""
    a al ale ai potrivit conform contrar datorită grație mulțumită asupra contra împotriva deasupra
    înaintea dinaintea dedesubtul înapoia împrejurul aferent aferentă aferente corespunzător
    corespunzătoare conforme conformă contrare contrară mulțumesc mulțumim mulțumește mulțumit
    aparține aparțin aparținând adresat adresată adresate supus supusă supuse acordat acordată
""")
_DEFINITE = pattern(r".{2}(?:ul|ului|[^e]a|[rțt]ea|ele|ile|lor|ii|ei)$")
# Definite in form, but adverbs, pronouns and verbs.
_NOT_POSSESSED = FUNCTION_WORDS | word_set("""
    seara dimineața noaptea ziua vara iarna toamna primăvara lunea marțea miercurea joia vinerea
    sâmbăta duminica acesta aceasta acestea aceștia acela aceea asta ăsta abia cumva cândva undeva
    ceva cineva asemenea spunea zicea putea vrea avea aplica exista urma afla intra pleca
    doamna domnul domnului doamnei domnișoara dna
""")
# A title after one of these names the same person: "ministrul dr. Popescu".
_ROLES = pattern(
    r"(?:ministr|primar|viceprimar|președinte|vicepreședinte|director|rector|decan|medic|coleg"
    r"|senator|deputat|prefect|secretar|șef|prieten|invitat|autor|profesor|manager|consilier)"
    r"(?:ul|le|a|oarea)$"
)
_DATIVE_CLITIC = pattern(r"(?i:\b(?:i-a[mu]?|i-ați|îi|i s-a|să-i)) \w+ $")


def is_oblique(text: Text, at: int, *, person: bool = False) -> bool:
    """Tell whether the noun at `at` is in the genitive or dative, from the word before it."""
    word = text.word_before(at)
    form = word.text.lower()
    if form in _GOVERNORS and word.text != "A":
        return True
    if person and text.ends_with(_DATIVE_CLITIC, at):
        return True
    if not form or form in _NOT_POSSESSED or (person and _ROLES.match(form)):
        return False
    if person and form.endswith(("lui", "lor", "ei")) and not _follows_definite(text, word.start):
        return False
    tag = text.analysis(word.start).tag
    if tag.startswith("Sp"):
        return tag[3:4] in ("g", "d")
    if tag:
        return tag.startswith("Nc") and tag.endswith("y")
    return bool(_DEFINITE.search(form)) and (
        word.text.islower() or text.starts_sentence(word.start)
    )


def _follows_definite(text: Text, at: int) -> bool:
    return bool(_DEFINITE.search(text.word_before(at).text))
