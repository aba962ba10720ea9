"""Words that lean on their neighbours, and how vowels meet across a hyphen."""

import re

from spacy_ro_components.linguistics.pronouncing import word_classes
from spacy_ro_components.linguistics.pronouncing.respelling import MARKED, NUCLEI, spelling_of


def _by_spelling(respellings: str) -> dict[str, str]:
    return {spelling_of(respelling): respelling for respelling in respellings.split()}


_WEAK_WORDS = _by_spelling(
    """de la pe cu în din prin sub spre și să că ca ce ci dar ĭar saŭ orĭ un o al aĭ ale
    a am ar aŭ aș ațĭ veĭ va vom vor vețĭ e se mă te ne vă le îl îĭ îșĭ îmĭ îțĭ mi ți i li ni vi"""
)
# Beside a hyphen these lean too: elided words, and the endings of "PSD-ul" and "al X-lea".
_CLITICS = _WEAK_WORDS | _by_spelling(
    "s n l m v c p d t ț ș ntr într dintr printr oĭ om or ul uluĭ urĭ urile urilor ilor lor lĕa"
)
_SHORT_DATIVES = ("mi", "ți", "și")
_NUCLEUS = re.compile(f"[{NUCLEI}]")


def weak_reading(spelling: str, word_class: str, *, is_joined: bool) -> str | None:
    """Return the respelling of a word that has no stress of its own, and else None."""
    if spelling == "voi" and word_class == word_classes.VERB:  # The auxiliary, not the pronoun.
        return "voĭ"
    is_noun = word_class.startswith(word_classes.NOUN) and not is_joined  # un dar
    is_main_verb = word_class == word_classes.PRESENT and spelling in ("am", "ai", "au", "vor")
    if is_noun or is_main_verb:
        return None
    return (_CLITICS if is_joined else _WEAK_WORDS).get(spelling)


def is_elided(letters: str) -> bool:
    """Tell whether consonants beside a hyphen are a clitic, and not an abbreviation."""
    return letters in _CLITICS


def join_across_hyphens(respellings: list[str]) -> list[str]:
    """Read the parts of a word as one: ["mi", "a"] -> ["mĭ", "a"], ["dĂ", "mi"] -> ["dĂ", "mĭ"]."""
    parts = list(respellings)
    for index in range(1, len(parts)):
        left, right = parts[index - 1], parts[index]
        is_last = index == len(parts) - 1
        if not _NUCLEUS.search(right) or right == "i" or right in _SHORT_DATIVES:
            # The clitic has no vowel of its own, so a whispered i before it is said in full.
            if left.endswith("ĭ") and not _NUCLEUS.match(left[-2:]):
                left = left[:-1] + "i"
            if is_last and right.endswith("i") and _NUCLEUS.match(left[-1]):
                right = right[:-1] + "ĭ"
        elif _loses_its_syllable(left, right):
            left = left[:-1] + MARKED[left[-1]]
        parts[index - 1 : index + 1] = left, right
    return parts


def _loses_its_syllable(left: str, right: str) -> bool:
    first = right[0].lower()
    if right.startswith(("ul", "ur")):  # site-ul
        return False
    if left.endswith("e"):  # ne-a, spune-o, de-un
        return first in "aou"
    return left.endswith("i") and first in "aeou"  # mi-e, și-un


def stress_last_vowel(respellings: list[str]) -> list[str]:
    word = "-".join(respellings)
    vowels = list(_NUCLEUS.finditer(word))
    if not vowels:
        return respellings
    start, end = vowels[-1].span()
    return (word[:start] + word[start:end].upper() + word[end:]).split("-")
