"""Our phonemes in the symbols that other models were trained on: m ˈɨ j n e -> "mˈyɪne"."""

import re
import unicodedata
from collections.abc import Callable, Container, Sequence

from spacy_ro_components.linguistics.letters import strip_diacritics

Spelling = Callable[[Sequence[str]], str]


def _rewriting(*rules: tuple[str, str]) -> Spelling:
    """Each pattern is replaced in turn. In a pattern, V is any vowel."""

    def spell(phonemes: Sequence[str]) -> str:
        word = "".join(phonemes)
        for pattern, new in rules:
            word = re.sub(pattern.replace("V", "[aeiouəɨ]"), new, word)
        return word

    return spell


# Piper's and Coqui's Romanian voices have heard only espeak-ng's way of writing each sound.
as_espeak = _rewriting(
    ("(?<=.)r(?=ˈ?V|[jʲ])", "ɾ"),
    ("(?<=[ptkbdɡfvszʃʒhmnlɾ])i(?=ˈ?[aeouə])", "j"),
    ("i(?=ˈ?V)", "iʲ"),
    ("(?<!͡[ʃʒ])(?<![kɡh])ʲ$", "ʲʲ"),
    ("(?<=V)j(?!ˈ?V)(?<!oj)", "ɪ"),
    ("(?<=V)w", "ʊ"),
    ("ɨ(?=[ɪʊ])", "y"),
    ("(?<=[^aeiouəɨˈ])u(?=ˈ?[aeə])", "w"),
    ("e̯ˈ", "ˈe"),
    ("o̯ˈ", "ˈɔ"),
    ("o̯", "ɔ"),
    ("n(?=ɡ)", "ŋ"),
    ("[̯͡]", ""),
)

# Romanian spelling again, for a model that reads letters. It cannot be told the stress.
as_letters = _rewriting(
    ("ˈ", ""),
    ("^je(?=$|l$|le$|j$|w$|ste$|ʃtʲ$|ra(?:m|j|w|t͡sʲ)?$)", "e"),
    ("[jʲ]", "i"),
    ("w", "u"),
    ("ks|(?<=^e)ɡz", "x"),
    ("(?<=^[ao])p(?=s|t͡s)", "b"),
    ("k(?=[ei])", "ch"),
    ("ɡ(?=[ei])", "gh"),
    ("(t͡ʃ|d͡ʒ)(?![ei])", r"\1i"),
    ("t͡ʃ|k", "c"),
    ("d͡ʒ|ɡ", "g"),
    ("t͡s", "ț"),
    ("ʃ", "ș"),
    ("ʒ", "j"),
    ("ə", "ă"),
    ("(?<=.)(?<!^[nr]e)ɨ(?=.)", "â"),
    ("ɨ", "î"),
    ("̯", ""),
)

# What to write for a symbol that a model lacks, best first.
_STAND_INS = {
    **{"ș": "ş", "ț": "ţ", "â": "î", "î": "â"},
    **{"ɡ": "g", "ɾ": "r", "ŋ": "n", "ɔ": "o", "ɪ": "ji", "ʊ": "wu"},
    **{"y": "ɨə", "ɨ": "ə"},
}


def spelling_for(symbols: Container[str], *, takes_phonemes: bool) -> Spelling:
    """For a model that knows only `symbols`."""
    spell = as_espeak if takes_phonemes else as_letters

    def known(letter: str) -> str:
        # Piper gives a model that reads letters each diacritic as a symbol of its own.
        forms = (
            form
            for choice in letter + _STAND_INS.get(letter, "") + strip_diacritics(letter)
            for form in (choice, unicodedata.normalize("NFD", choice))
        )
        return next((form for form in forms if all(part in symbols for part in form)), "")

    return lambda phonemes: "".join(map(known, spell(phonemes)))
