"""Pronouncing tokens: their text is cut into words, respelled, and shared out among them again."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from spacy_ro_components.linguistics.alphabet import LETTER_NAMES
from spacy_ro_components.linguistics.letters import modernize
from spacy_ro_components.linguistics.normalizing.characters import clean_word
from spacy_ro_components.linguistics.numerals import MAX_DIGITS, cardinal
from spacy_ro_components.linguistics.pronouncing import clitics
from spacy_ro_components.linguistics.pronouncing.foreign_letters import (
    ACUTE,
    Transliteration,
    stress_of_foreign_name,
    transliterate,
    with_foreign_glides,
    with_loan_letters,
)
from spacy_ro_components.linguistics.pronouncing.old_spelling import (
    with_bare_letter_marked,
    with_old_letters,
)
from spacy_ro_components.linguistics.pronouncing.phonemes import begins_with_yod, phonemes_of
from spacy_ro_components.linguistics.pronouncing.respelling import VOWELS, Query, stress_of
from spacy_ro_components.linguistics.pronouncing.stems import mark_known_stems
from spacy_ro_components.linguistics.pronouncing.syllables import syllable_starts

JOINERS = "-‐‑'’"
_TOKEN_BREAK = "\x1f"
# After the accents come the vowel signs and joiners of other scripts, which `\w` leaves out.
WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0591-\u167f\u1780-\u17ff\u200c\u200d])*")
_WORD_OR_NUMBER = re.compile(rf"{WORD.pattern}|\d+")
_JOINT = re.compile(f"{_TOKEN_BREAK}?[{JOINERS}]{_TOKEN_BREAK}?")
_VOWEL = re.compile(f"[{VOWELS}]")
_PLAIN_WORD = re.compile("[A-ZĂÂÎȘȚ]?[b-df-hj-np-tv-zșț]*[aeiouăâî][a-zăâîșț]*")
_MARKS = re.compile("[\u0300-\u036f]*")
_UNREADABLE_WORD = "cuvânt străin"


class Said(NamedTuple):
    """A token's text as it is read, with its word class and lemma."""

    text: str
    word_class: str = ""
    lemma: str = ""
    # How the token is written, when `text` respells it: the i of "rúgbi" is a y.
    written: str = ""
    # The phonemes of each word, when the user gave them.
    words: tuple[tuple[str, ...], ...] = ()


class Phrase(NamedTuple):
    """One token, or several that hyphens join. Even a weak word is stressed if it is emphatic."""

    tokens: tuple[Said, ...]
    is_emphatic: bool = False


@dataclass(slots=True)
class Pronunciation:
    stressed: str
    syllables: list[str] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)


@dataclass(slots=True)
class _Part:
    """A run of letters, at `start` in the text of token number `token`."""

    token: int
    start: int
    written: str
    letters: Transliteration
    follows_hyphen: bool
    respelling: str = ""


def pronounce(
    phrases: Sequence[Phrase], respell: Callable[[list[Query]], list[str]]
) -> list[list[Pronunciation]]:
    """Return a pronunciation for each token of each phrase. `respell` is called once."""
    texts = [_in_words(phrase) for phrase in phrases]
    parts = [[_whole(text)] if text.isalpha() else list(_cut(text)) for text in texts]
    asked = [
        (part, query, phrase.tokens[part.token])
        for phrase, its_parts in zip(phrases, parts, strict=True)
        for part, query in _read_weak_words(phrase, its_parts)
    ]
    respellings = respell([query for _, query, _ in asked])
    for (part, _, said), respelling in zip(asked, respellings, strict=True):
        word = with_loan_letters(part.written, said.written)
        respelling = with_old_letters(mark_known_stems(respelling), part.letters.spelling)
        part.respelling = with_foreign_glides(respelling, word, part.letters)
    return [_assemble(*each) for each in zip(phrases, texts, parts, strict=True)]


def _in_words(phrase: Phrase) -> str:
    """Join the tokens, and put into words whatever has no vowel to be read by."""
    if len(phrase.tokens) == 1 and _PLAIN_WORD.fullmatch(phrase.tokens[0].text):
        return phrase.tokens[0].text
    text = _TOKEN_BREAK.join(clean_word(said.text) for said in phrase.tokens)

    def readable(found: re.Match[str]) -> str:
        word, (start, end) = found[0], found.span()
        if word.isdecimal():
            is_code = len(word) > MAX_DIGITS or int(word[0]) == 0
            words = " ".join(cardinal(int(number)) for number in (word if is_code else [word]))
            return (
                " " * text[start - 1 : start].isalpha()
                + words
                + " " * text[end : end + 1].isalpha()
            )
        spelling = transliterate(word).spelling
        is_joined = _JOINT.match(text, end) or _JOINT.search(text, max(start - 2, 0), start)
        if word.lower() not in ("w", "www", "y") and (
            _VOWEL.search(spelling) or (is_joined and clitics.is_elided(spelling))
        ):
            return word
        letters = word.lower() if word.isascii() else spelling
        names = [_VOWEL.sub(rf"\g<0>{ACUTE}", LETTER_NAMES[letter], count=1) for letter in letters]
        return " ".join(names) or _UNREADABLE_WORD

    return _WORD_OR_NUMBER.sub(readable, text)


def _whole(word: str) -> _Part:
    return _Part(0, 0, word, transliterate(word), False)


def _cut(text: str) -> Iterator[_Part]:
    token = token_start = end = 0
    for found in WORD.finditer(text):
        gap = text[end : found.start()]
        if _TOKEN_BREAK in gap:
            token += gap.count(_TOKEN_BREAK)
            token_start = end + gap.rindex(_TOKEN_BREAK) + 1
        follows_hyphen = end > 0 and _JOINT.fullmatch(gap) is not None
        yield _Part(
            token, found.start() - token_start, found[0], transliterate(found[0]), follows_hyphen
        )
        end = found.end()


def _read_weak_words(phrase: Phrase, parts: list[_Part]) -> Iterator[tuple[_Part, Query]]:
    """Respell the weak words, and yield a query for each of the others."""
    for index, part in enumerate(parts):
        said = phrase.tokens[part.token]
        if (marked := with_bare_letter_marked(part.letters.spelling)) != part.letters.spelling:
            part.letters = part.letters._replace(spelling=marked)
        spelling, _, stress = part.letters
        # A tag describes the token, and not each word that it is read as.
        is_whole_token = len(said.text.strip(JOINERS)) == len(part.written)
        word_class, lemma = (said.word_class, said.lemma) if is_whole_token else ("", "")
        is_joined = len(parts) > 1 and any(p.follows_hyphen for p in parts[index : index + 2])
        weak = clitics.weak_reading(spelling, word_class, is_joined=is_joined)
        if not _VOWEL.search(spelling):  # A clitic whose host is missing: "s- a".
            weak = spelling
        if weak and stress is None:
            part.respelling = weak
        else:
            if stress is None:
                stress = stress_of_foreign_name(part.written, part.letters)
            yield part, Query(modernize(spelling), word_class, modernize(lemma), stress)


def _prosodic_words(parts: list[_Part]) -> list[list[_Part]]:
    """A clitic joins its host. The halves of a compound, each with its stress, stay apart."""
    words: list[list[_Part]] = []
    has_host = False
    for part in parts:
        is_host = stress_of(part.respelling) is not None
        if not part.follows_hyphen or (is_host and has_host):
            words.append([])
            has_host = False
        words[-1].append(part)
        has_host |= is_host
    return words


def _assemble(phrase: Phrase, text: str, parts: list[_Part]) -> list[Pronunciation]:
    if len(parts) == 1 and (plain := _assemble_plain(phrase, text, parts[0])):
        return [plain]
    tokens = [Pronunciation(stressed) for stressed in text.split(_TOKEN_BREAK)]
    accents: list[list[int]] = [[] for _ in tokens]
    words = _prosodic_words(parts)
    for word in words:
        respellings = clitics.join_across_hyphens([part.respelling for part in word])
        is_emphatic = (phrase.is_emphatic and word is words[-1]) or respellings[0] == "n"  # n-am
        if is_emphatic and stress_of("".join(respellings)) is None:
            respellings = clitics.stress_last_vowel(respellings)
        starts = set(syllable_starts("".join(respellings)))
        neighbours, offset = ["", *respellings, ""], 0
        for index, (part, respelling) in enumerate(zip(word, respellings, strict=True)):
            token = tokens[part.token]
            is_continued = index > 0 and word[index - 1].token == part.token
            if not is_continued:
                token.words.append([])
            before, after = neighbours[index], neighbours[index + 2]
            if _has_yod(part, respelling, before):
                token.words[-1].append("j")
            token.words[-1] += phonemes_of(respelling, before=before, after=after)

            cuts = [at for i, at in enumerate(part.letters.origins) if i and offset + i in starts]
            pieces = [part.written[a:b] for a, b in pairwise([0, *cuts, None]) if a != b]
            if len(pieces) > 1 and not _VOWEL.search(transliterate(pieces[-1]).spelling):
                pieces[-2:] = ["".join(pieces[-2:])]  # "într-" is one syllable, not two.
            if is_continued and offset not in starts:
                token.syllables[-1] += "-" + pieces.pop(0)
            token.syllables += pieces
            offset += len(respelling)

            if (stress := stress_of(respelling)) is not None and part.letters.stress is None:
                marks = _MARKS.match(part.written, part.letters.origins[stress] + 1)
                assert marks is not None
                accents[part.token].append(part.start + marks.end())
    for said, token, positions in zip(phrase.tokens, tokens, accents, strict=True):
        token.words = [list(word) for word in said.words] or token.words
        pieces = [token.stressed[a:b] for a, b in pairwise([0, *positions, None])]
        token.stressed = ACUTE.join(pieces)
    return tokens


def _assemble_plain(phrase: Phrase, text: str, part: _Part) -> Pronunciation | None:
    """Most phrases are one stressed word in Romanian letters, which needs no sharing out."""
    respelling = part.respelling
    stress = stress_of(respelling)
    if stress is None or part.letters.spelling != text.lower() or phrase.tokens[0].words:
        return None
    syllables = [text[a:b] for a, b in pairwise([*syllable_starts(respelling), None])]
    phonemes = ["j"] * begins_with_yod(respelling) + phonemes_of(respelling)
    return Pronunciation(text[: stress + 1] + ACUTE + text[stress + 1 :], syllables, [phonemes])


def _has_yod(part: _Part, respelling: str, before: str) -> bool:
    # With an accent, "é" and "él" are the names of letters.
    is_letter_name = part.letters.stress is not None and part.letters.spelling in ("e", "el")
    return begins_with_yod(respelling) and not is_letter_name and not before.endswith("ĭ")
