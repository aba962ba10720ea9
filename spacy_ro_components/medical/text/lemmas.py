"""The lemma of a word out of context, so that each spelling is analysed once."""

from collections.abc import Iterable
from functools import cache

import simplemma

from spacy_ro_components.linguistics.letters import modernize, strip_diacritics
from spacy_ro_components.models.diacritics.restorer import Restorer
from spacy_ro_components.models.morphology.lemmatizing import LemmaPredictor
from spacy_ro_components.models.morphology.tagging import Gap, TagPredictor

# Out of a clinical context this is "the knot".
_CLINICAL = {"nodul": "nodul"}
_SHORTEST_INFLECTED = 4
_MOST_REMEMBERED = 300_000
_remembered: dict[str, dict[str, str]] = {"ro": {}, "en": {}}
# The models themselves, since importing spaCy would take longer than most commands do.
_restorer = cache(Restorer.load)
_tagger = cache(TagPredictor.load)
_lemmatizer = cache(LemmaPredictor.load)


def lemmatize(words: Iterable[str], language: str) -> dict[str, str]:
    """Map lower-case words to lemmas, with diacritics restored: "varsaturile" -> "vărsătură"."""
    known, wanted = _remembered[language], set(words)
    new = sorted(word for word in wanted if word not in known)
    lemmas = {word: known[word] for word in wanted if word in known}
    if new:
        lemmas.update(zip(new, _romanian(new) if language == "ro" else _english(new), strict=True))
    if len(known) < _MOST_REMEMBERED:
        known.update(lemmas)
    return lemmas


def is_lemma(word: str, language: str) -> bool:
    """Whether the dictionary has it, and not only as a name."""
    return simplemma.is_known(word, language) and simplemma.lemmatize(word, language).islower()


def restore_diacritics(texts: Iterable[str]) -> list[str]:
    return _restorer().restore(texts)


def _english(words: list[str]) -> list[str]:
    lemmas = (simplemma.lemmatize(word, "en").lower() for word in words)
    return [_plausible(word, lemma) for word, lemma in zip(words, lemmas, strict=True)]


def _romanian(words: list[str]) -> list[str]:
    restored = map(modernize, restore_diacritics(words))
    guesses = _lemmatizer()([(form, _tag(form)) for form in restored])
    lemmas = []
    for word, guess in zip(words, guesses, strict=True):
        lemma = _CLINICAL.get(word) or guess.lower()
        only_marked = len(word) <= _SHORTEST_INFLECTED and strip_diacritics(lemma) == word != lemma
        if only_marked and not simplemma.is_known(lemma, "ro"):
            lemma = word  # An acronym: "hta", not "htă".
        lemmas.append(_plausible(word, lemma))
    return lemmas


def _plausible(word: str, lemma: str) -> str:
    inflects = word.isalpha() and (len(word) >= _SHORTEST_INFLECTED or len(lemma) == len(word))
    return lemma if inflects and lemma.isalpha() else word


def _tag(word: str) -> str:
    scores, _, _ = next(_tagger()([word], [Gap.SPACE]))
    return _tagger().analyses[scores.argmax()][0]
