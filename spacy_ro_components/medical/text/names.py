"""The words of many notes that may name a person: "Popa", "dna vulpe", "insotit de Cioara".

A common name is taken for one however it is typed. Any other word is suspected where it stands as
a name does, and is cleared by standing as an ordinary word, an eponym or a drug in other notes.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.medical.text.analysis import key_of
from spacy_ro_components.medical.text.known_names import CLINICAL, is_known_name
from spacy_ro_components.medical.text.lemmas import is_lemma, lemmatize
from spacy_ro_components.medical.text.negation import CUES
from spacy_ro_components.medical.text.stop_words import LINKS, STOP_WORDS

_CLEARING_NOTES = 3
# For each note in which a word stands as a name, it is cleared by this many of the other kinds.
_ORDINARY_SHARE, _EPONYM_SHARE = 0.5, 0.1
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
      |limfom|sarcom|dementa|fractura|clasa|ecografi[ae]|eco|sonda|monitorizare|esofag|chist
      |zona|herpes|virus|proba|stadiu|criteriile|pareza|paralizie)(?:ul|ului)?
      | (?:tratament(?:ul)?|tratata?|terapi[ae]|infecti[ae])[ ]cu | (?:treated|infection)[ ]with
      | se[ ](?:recomanda|administreaza|prescrie) | takes | taking | started[ ]on
      )[ ](?=([a-z]++)(?:-([a-z]+))?)
    | ([a-z]++)(?:-([a-z]++))?(?:['’]s?)?[ ](?= \d[\d.,/-]{0,20}[ ]?(?:mg|mcg|ml|g|ui|cp|units)\b
      | (?:disease|syndrome|sign|test|score|scale|maneuver|reflex|palsy|lymphoma|fracture|catheter
      |tube|drain|needle|clamp|forceps|retractor|scissors|suture|monitor|pylori|coli|aureus
      |ekg|ecg|la[ ]nevoie)s?\b))""",
    re.VERBOSE,
)
_LEARNED = re.compile(
    r""".{3,}(?: oza|ism|iune|enta|[lt]ita|[rc]ita|inala?|iva|(?:em|pat|alg|log|graf|scop|tom|ur
    |plaz|megal|terap|tr)i[ea]|itis|osis|pathy|logy|graphy|scopy|tomy|[st]ion|[tzxb]ie|ee
    |bacter|coc )""",
    re.VERBOSE,
)


class _Uses:
    """In how many notes each word stands in each way."""

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self.is_listed: dict[str, bool] = {}  # For every word: whether it is a common name.
        self.named: Counter[str] = Counter()
        self.doubtful: Counter[str] = Counter()  # As only a name or a dictionary word would.
        self.ordinary: Counter[str] = Counter()
        self.eponyms: Counter[str] = Counter()
        for text in map(strip_diacritics, texts):
            self._add(text.lower() if _TITLE_CASE.search(text) else text, language)

    def _add(self, text: str, language: str) -> None:
        lower, written = text.lower(), set(_WORD.findall(" ".join(set(text.split()))))
        words, is_listed = set(map(str.lower, written)), self.is_listed
        is_listed.update({w: is_known_name(w, language) for w in words if w not in is_listed})
        eponyms = {word for found in _EPONYM.findall(lower) for word in found}
        named = {*_AFTER_TITLE.findall(lower), *_OPENING_SUBJECT.findall(lower)}
        named.update(map(str.lower, _AFTER_WORD.findall(text)))
        if listed := set(filter(is_listed.get, words)):
            named.update(_beside_names(text, listed))
        doubtful = {*_SUBJECT.findall(lower), *map(str.lower, _AFTER_MARK.findall(text))}
        self.eponyms.update(eponyms)
        self.named.update(named - eponyms)
        self.doubtful.update(doubtful - named - eponyms)
        self.ordinary.update({w.lower() for w in written if not w.istitle()} - named - doubtful)

    def are_innocent(self, word: str) -> bool:
        suspect = self.named[word] + self.doubtful[word]
        is_ordinary = self.ordinary[word] >= max(_CLEARING_NOTES, _ORDINARY_SHARE * suspect)
        return is_ordinary or self.eponyms[word] > _EPONYM_SHARE * suspect


def find_names(
    texts: Iterable[str], language: str, *, people: Iterable[str], medical: Container[str]
) -> set[str]:
    """In lower case and bare. `texts` are clean, and `medical` has the keys of medical words.

    `people` are names that are known from elsewhere, such as another column.
    """
    uses = _Uses(texts, language)
    given = set(_WORD.findall(strip_diacritics(" ".join(people)).lower())) - CLINICAL
    suspects = {w for w in (*uses.named, *uses.doubtful, *CLINICAL) if not uses.are_innocent(w)}

    def is_name(word: str, lemma: str) -> bool:
        if key_of(lemma, language) in medical:
            return False
        is_word = word not in uses.named and word not in CLINICAL and is_lemma(lemma, language)
        return word in given or not (is_word or _LEARNED.fullmatch(word))

    lemmas = lemmatize((suspects | given) & uses.is_listed.keys(), language)
    names = {word for word, lemma in lemmas.items() if is_name(word, lemma)}
    listed = (word for word, is_listed in uses.is_listed.items() if is_listed)
    names.update(word for word in listed if uses.eponyms[word] < _CLEARING_NOTES)
    return names.difference(LINKS, STOP_WORDS[language], CUES)


def _beside_names(text: str, known: set[str]) -> Iterator[str]:
    """The other half of a full name is typed as the known half is: "vulpe maria", "VULPE Maria"."""
    sentences = (each for each in text.split(".") if any(map(each.lower().__contains__, known)))
    tokens = [".", *_TOKEN.findall(".".join(sentences)), "."]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.lower() in known and known.isdisjoint((before.lower(), after.lower())):
            yield from (w.lower() for w in (before, after) if w.islower() == token.islower())
