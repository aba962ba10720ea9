"""Choosing a model's terms from its notes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np
import simplemma

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.text.analysis import Analysis, fold, key_of, spans, terms_of
from spacy_ro_components.medical.text.lemmas import lemmatize, restore_diacritics
from spacy_ro_components.medical.topics.vocabulary import PHRASE_WEIGHT, Vocabulary

with needs_extra("medical"):
    import wordfreq

# A rarer term could point to one patient.
FEWEST_NOTES_OF_A_TERM = 3
_MOST_NOTES_SHARE = 0.85
_FEWEST_TERMS, _MOST_TERMS = 4, 20_000
# Words make a term if they are together this share of the times that the rarer one occurs.
_TOGETHER_SHARE = 0.25
_UNBURSTY_WEIGHT = 0.3
_UNLISTED_FREQUENCY = 3e-7


def build_vocabulary(
    notes: Sequence[Analysis], language: str, ignored: Collection[str]
) -> Vocabulary:
    """`notes` are all different. No term holds one of the `ignored` keys."""
    times: Counter[str] = Counter()
    spread: Counter[str] = Counter()
    for terms in map(terms_of, notes):
        times.update(terms)
        spread.update(set(terms))
    keys = _select(times, spread, len(notes), set(ignored))
    in_notes, in_all = (np.array([counts[key] for key in keys]) for counts in (spread, times))
    inverse_frequency = 1 + np.log((1 + len(notes)) / (1 + in_notes))
    # Residual IDF: a note repeats the words that it is about, and not those of its template.
    residual = np.log(len(notes) / in_notes * -np.expm1(-in_all / len(notes)))
    weights = inverse_frequency * (_UNBURSTY_WEIGHT + np.maximum(residual, 0))
    weights[[" " in key for key in keys]] *= PHRASE_WEIGHT
    forms = _written_forms(notes, set(keys))
    rates = in_all / sum(count for key, count in times.items() if " " not in key)
    return Vocabulary(
        keys,
        _labels(keys, forms),
        weights.astype(np.float32),
        _specificity(keys, rates, forms, language).astype(np.float32),
    )


def _select(times: Counter[str], spread: Counter[str], notes: int, ignored: set[str]) -> list[str]:
    def is_term(key: str) -> bool:
        words = key.split()
        rarer = min(times[words[0]], times[words[-1]])
        return ignored.isdisjoint(words) and times[key] >= _TOGETHER_SHARE * rarer

    most = _MOST_NOTES_SHARE * notes
    keys = [k for k, n in spread.items() if FEWEST_NOTES_OF_A_TERM <= n <= most and is_term(k)]
    if len(keys) < _FEWEST_TERMS:
        raise DataError(
            f"too few terms to find topics: only {len(keys)} are in {FEWEST_NOTES_OF_A_TERM} "
            "or more different notes, and not in nearly all"
        )
    return sorted(sorted(keys, key=lambda key: (-spread[key], key))[:_MOST_TERMS])


def _written_forms(
    notes: Sequence[Analysis], keys: set[str]
) -> dict[str, Counter[tuple[str, str]]]:
    """How often each term was written in each way, with the language of its note."""
    forms: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    runs = Counter((run, language) for language, runs in notes for run in runs)
    for (run, language), count in runs.items():
        for start, end in spans(run.keys):
            if (key := " ".join(run.keys[start:end])) in keys:
                forms[key][" ".join(run.forms[start:end]), language] += count
    return forms


def _labels(keys: list[str], forms: dict[str, Counter[tuple[str, str]]]) -> list[str]:
    """A word's lemma; for several words, a form in which they agree: "durere abdominală"."""
    usual = {key: _usual_form(key, forms[key]) for key in keys}
    labels = {key: form if " " in key else key for key, (form, _) in usual.items()}
    if romanian := {key: form for key, (form, language) in usual.items() if language == "ro"}:
        # After "cu" a noun has no article, so "febra mare" becomes "febră mare".
        restored = restore_diacritics(f"cu {form}" for form in romanian.values())
        lemmas = lemmatize((form for form in romanian.values() if " " not in form), "ro")
        for (key, form), text in zip(romanian.items(), restored, strict=True):
            lemma = lemmas.get(form, "")
            is_sure = key_of(lemma, "ro") == key and simplemma.is_known(lemma, "ro")
            labels[key] = lemma if is_sure else text.removeprefix("cu ")
    return [labels[key] for key in keys]


def _usual_form(key: str, forms: Counter[tuple[str, str]]) -> tuple[str, str]:
    def merit(written: tuple[str, str]) -> tuple[bool, bool, int, str]:
        form = written[0]
        is_bare = key_of(form.split()[0], "ro") == key.split()[0]
        return is_bare and written[1] == "ro", fold(form) != form, forms[written], form

    return max(forms, key=merit)


def _specificity(
    keys: list[str], rates: np.ndarray, forms: dict[str, Counter[tuple[str, str]]], language: str
) -> np.ndarray:
    """High for a word that is rare in the language at large, and far commoner in the notes."""
    listed = _general_frequencies(language)
    general = _UNLISTED_FREQUENCY + np.array(
        [
            sum(listed.get(w, 0) for w in sorted({k, *(fold(form) for form, _ in forms[k])}))
            for k in keys
        ]
    )
    commoner = np.clip(np.log10(rates / general) - 0.6, 0, 1)
    return commoner * np.clip(-np.log10(general) - 3.4, 0, 1)


@cache
def _general_frequencies(language: str) -> dict[str, float]:
    frequencies: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
        frequencies[fold(word)] += frequency
    return frequencies
