"""The words of many notes that may name a person: "Popa", "dna vulpe", "insotit de Cioara".

A common name is taken for one however it is typed. Any other word is suspected where it stands as
a name does, and is cleared by standing as an ordinary word, an eponym or a drug in other notes.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator

import simplemma

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.medical.text.analysis import key_of
from spacy_ro_components.medical.text.known_names import CLINICAL, is_known_name
from spacy_ro_components.medical.text.lemmas import lemmatize
from spacy_ro_components.medical.text.stop_words import LINKS

_CLEARING_NOTES = 3
_WORD = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(r"[^\W\d_]+|[^ -]")
_AFTER_WORD = re.compile(r"[A-Z](?<=[^\W_][ -].)[a-z]+\b")
_AFTER_MARK = re.compile(r"[A-Z](?:(?<=[,:] .)|(?<=\(.))[a-z]+\b")
_TITLE_CASE = re.compile(r"[a-z] (?:De|Cu|Si|La|Of|And|With) ")

# The rest are for text in lower case.
_AFTER_TITLE = re.compile(
    r"""\b(?: (?:d-?l|d-?na|d-?ra|dr|prof|mrs?|ms|domnul|doamna|doctorul|asistenta|miss)\b\.?[ ]?
    | (?:nume(?:le)?|prenume|name|medic|apartinator|semnat)[ ]?:[ ]? )([a-z]+)""",
    re.VERBOSE,
)
_AS_A_PERSON = r"""(?: [ ](?:acuza|se[ ]prezinta|neaga|vine|revine|afirma|relateaza|declara
    |denies|complains|states|is[ ]an?[ ]\d+)\b | ,[ ]\d\d?[ ](?:de[ ])?(?:ani|years)\b )"""
_SUBJECT = re.compile(rf"\b([a-z]++){_AS_A_PERSON}", re.VERBOSE)
_OPENING_SUBJECT = re.compile(rf"(?:^|[.\n][ ]?)([a-z]++){_AS_A_PERSON}", re.VERBOSE)
# What stands beside an eponym or a brand, and hardly ever beside a person.
_EPONYM = re.compile(
    r"""\b(?: (?: (?:boala|bolii|maladi[ae]|sindrom|semn|test|scor|scala|manevra|reflex|tiroidita
      |limfom|sarcom|dementa|fractura|clasa|ecografi[ae]|eco|sonda|monitorizare)(?:ul|ului)?
      | (?:tratament(?:ul)?|tratata?|terapi[ae]|infecti[ae])[ ]cu | (?:treated|infection)[ ]with
      | se[ ](?:recomanda|administreaza|prescrie) | takes | taking | started[ ]on
      )[ ](?=([a-z]++)(?:-([a-z]+))?)
    | ([a-z]++)(?:-([a-z]++))?(?:['’]s?)?[ ](?= \d[\d.,/-]{0,20}[ ]?(?:mg|mcg|ml|g|ui|cp|units)\b
      | (?:disease|syndrome|sign|test|score|scale|maneuver|reflex|palsy|lymphoma|fracture|catheter
      |tube|drain|needle|clamp|forceps|retractor|scissors|suture|monitor|pylori|coli|aureus)s?\b))""",
    re.VERBOSE,
)
_LEARNED = re.compile(
    r""".{3,}(?: oza|ism|iune|enta|[lt]ita|[rc]ita|inala?|iva|(?:em|pat|alg|log|graf|scop|tom|ur
    |plaz|megal|terap|tr)i[ea]|itis|osis|pathy|logy|graphy|scopy|tomy|[st]ion )""",
    re.VERBOSE,
)


def find_names(
    texts: Iterable[str], language: str, *, people: Iterable[str], medical: Container[str]
) -> set[str]:
    """In lower case and bare. `texts` are clean, and `medical` has the keys of medical words.

    `people` are names that are known from elsewhere, such as another column.
    """
    # In how many notes each word stands in each way. A doubtful one is a name unless it is a word.
    named, doubtful, ordinary, eponyms = (Counter[str]() for _ in range(4))
    known: dict[str, bool] = {}
    for text in map(strip_diacritics, texts):
        lower = text.lower()
        text = lower if _TITLE_CASE.search(text) else text
        written = set(_WORD.findall(" ".join(set(text.split()))))
        words = set(map(str.lower, written))
        known.update({word: is_known_name(word, language) for word in words - known.keys()})
        as_eponym = {word for found in _EPONYM.findall(lower) for word in found}
        as_name = {*_AFTER_TITLE.findall(lower), *_OPENING_SUBJECT.findall(lower)}
        as_name.update(map(str.lower, _AFTER_WORD.findall(text)))
        if any(map(known.get, words)):
            as_name.update(_beside_names(text, known))
        named.update(as_name - as_eponym)
        as_either = {*_SUBJECT.findall(lower), *map(str.lower, _AFTER_MARK.findall(text))}
        doubtful.update(as_either - as_name - as_eponym)
        unmarked = {word.lower() for word in written if not word.istitle()}
        ordinary.update(unmarked - as_name - as_either | as_eponym)
        eponyms.update(as_eponym)

    def is_cleared(word: str) -> bool:
        return ordinary[word] >= max(_CLEARING_NOTES, (named[word] + doubtful[word]) / 2)

    given = set(_WORD.findall(strip_diacritics(" ".join(people)).lower())) & known.keys()
    suspects = {word for word in (*named, *doubtful, *CLINICAL) if not is_cleared(word)}
    lemmas = lemmatize((suspects | given - CLINICAL) & known.keys(), language)
    names = {
        word
        for word, lemma in lemmas.items()
        if key_of(lemma, language) not in medical
        and (word in given or not _LEARNED.fullmatch(word))
        and (word in given or word in named or word in CLINICAL or not _is_word(lemma, language))
    }
    names |= {word for word in known if known[word] and eponyms[word] < _CLEARING_NOTES}
    return names - LINKS


def _beside_names(text: str, known: dict[str, bool]) -> Iterator[str]:
    """The other half of a full name is typed as the known half is: "vulpe maria", "VULPE Maria"."""
    tokens = [".", *_TOKEN.findall(text), "."]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if known.get(token.lower()) and not any(known.get(w.lower()) for w in (before, after)):
            yield from (w.lower() for w in (before, after) if w.islower() == token.islower())


def _is_word(lemma: str, language: str) -> bool:
    return simplemma.is_known(lemma, language) and simplemma.lemmatize(lemma, language).islower()
