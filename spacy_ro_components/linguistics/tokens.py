"""Words and punctuation as the Romanian reference treebank (RRT) cuts them.

A text is cut before its diacritics are restored, so every rule reads letters without them.
"""

import re
import unicodedata
from collections.abc import Iterator

from spacy_ro_components.linguistics.letters import INVISIBLE, plain, strip_diacritics


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These keep the hyphen when a vowel or a clitic follows: s-|a, într-|o, mi-|l.
_PROCLITICS = _words(
    "s n l m v c p d i mi ti si ne le te de pe se cu intr dintr printr far dac pan"
)
_PRONOUNS = _words("i l o si se mi ti va ma le te ne ni vi li")
# These take the hyphen: dă|-mi, până|-n, PSD|-ul, XX|-lea, frate|-meu.
_ENCLITICS = _PRONOUNS | _words(
    "n s a ai am au ar as ati or oi un al lea ul ului uri urile urilor ilor lui lor"
    " meu mea tau ta sau sa"
)
# A preposition leaves the hyphen to a pronoun: de|-mi.
_PREPOSITIONS = _words("de pe cu")
_UNCUT = _words("intr-adevar d-l d-ta d-sa d-lui d-lor")
_ELIDED_IN = re.compile(r"n[^aeiouy]|m[pb]|nainte|napoi|nauntru|nalt")
_RUN_TOGETHER = re.compile(r"(?!tele-|ante-|dulce-)[a-z]{2,}[^i]e-a[a-z]{2}")

_ABBREVIATIONS = _words(
    "alin aprox apr art aug bd bdul cca cf chim conf dec dl dna dr dra dv dvs etc ex febr fig"
    " gh gr ian ibid ing ingr jr jud lect lit lt mld mr mrs nr obs oct op pag pct pp prep prof"
    " resp sept sf sos st str tel th univ urm vol vs"
)
# Also words or units, so the full stop is theirs only when the sentence plainly goes on.
_DOUBTFUL_ABBREVIATIONS = _words(
    "ap bl cap col ed et feb gen iul iun mil min mun n nov p par sc sec t v"
)
# A capital letter after one of these is a label, not an initial: "vitamina C."
_LABELLED = re.compile(
    r"(?:\d|°|vitamin|hepatit|anex|liter|grup|clas|categori|tip|punct|seri|secol)\w{0,4} ?$"
)
_GOES_ON = re.compile(r"[,;:)]| ?(?:\d|[IVX]+\b)")
_ENDS_LINE = re.compile(r"[ \t]*(?:[\r\n]|\Z)")
# No surname looks like one of these, so the capital before it is no initial: "cu V. Pentru".
_SENTENCE_OPENER = re.compile(
    r" (?:[(„]?\d|(?:in|la|de|din|pe|cu|prin|pentru|dupa|daca|dar|ca|cand|se|nu|un|o|este|sunt"
    r"|acest\w*|aceast\w*|astfel|cel|cea|cei|cele|to[at]\w+|fiecare|exista) )"
)
# A small letter that labels an item or shortens a word: "(n. 1950)", "; b. mari", "l. este".
_OPENS_ITEM = re.compile(r"(?:\A|[(\n]|[.:;] )\Z")
_SMALL_LETTER_NEXT = re.compile(r" [a-zăâîșşțţ]")
# Speech drops the ends of these, and the article's l: pân', da', omu'.
_CLIPPED = re.compile(r"pan|far|da|las|can|to|do[mn]|tre|dup|\w+[^\Waeiou]u")
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘‚][^'’]*\Z")

# Accents, and the vowel signs of Hebrew, Arabic, the Indian scripts and Thai.
_MARKS = "".join(
    mark for mark in map(chr, range(0x300, 0x1100)) if unicodedata.category(mark) in ("Mn", "Mc")
)
_WORD = rf"[^\W_][\w{_MARKS}{INVISIBLE}]*"
# Of a sign or an emoji: its accents, its colour, and the tags of a region's flag.
_MODIFIERS = r"[\u0300-\u036f\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_TOKEN = re.compile(
    rf"""
      (?P<space>\s+)
    | (?P<run>(?:[^\W\d_]++[ ])++)
    | (?P<plain>[^\W\d_]++)(?=[\s,;?!)]|\Z)
    | (?i:https?://|ftp://|www\.)[^\s<>"„”«»]*[\w/=#]
    | [\w.+-]{{1,64}}@[\w-]{{1,63}}(?:\.[\w-]{{1,63}})+
    | (?:[\w-]{{1,63}}\.){{1,4}}(?:ro|md|com|org|net|eu|edu|gov|info|io)\b(?:/[^\s<>"„”«»]*[\w/])?
    | (?<!\w)[@\#](?!\d){_WORD}
    | (?:[^\W\d_][\u0300-\u036f]?\.){{2,}}(?:[^\W\d_]\b)?
    | (?P<word>
        (?:(?<![^\s(])[-−](?=\d))?
        {_WORD}
        (?:(?:[-‐‑'’]|(?<=\d)[.,:–](?=\d)|(?<=\d)/(?=\d|[A-Z]{{2}})|(?<=\d)°){_WORD})*
        (?:(?<=\d)[%°])?
      )
    | (?<=["”»)])-(?:ul|ului|uri|urile|urilor)\b
    | [!?]?\.{{3,}} | -{{2,}} | _+
    | [\U0001f1e6-\U0001f1ff]{{2}}  # A flag.
    | .{_MODIFIERS}(?:\u200d[^\w\s]{_MODIFIERS})*
    """,
    re.VERBOSE,
)
_HYPHEN = re.compile("[-‐‑]")


def split_tokens(text: str) -> tuple[list[str], list[bool]]:
    """Return the tokens and whether a space follows each: "Dă-mi-l." -> Dă, -mi, -l, .

    Other whitespace is a token of its own, as in spaCy, so no character is lost.
    """
    words: list[str] = []
    spaces: list[bool] = []
    position = 0
    while match := _TOKEN.match(text, position):
        token, position = match.group(), match.end()
        if match.lastgroup == "run":
            words += (run := token.split())
            spaces += [True] * len(run)
            continue
        if match.lastgroup == "word":
            if text.startswith(".", position) and _owns_full_stop(text, *match.span()):
                token, position = token + ".", position + 1
            elif text.startswith(("'", "’"), position) and _is_clipped(text, *match.span()):
                token, position = token + text[position], position + 1
            elif _HYPHEN.search(token):
                *hosts, token = _split_clitics(token)
                words += hosts
                spaces += [False] * len(hosts)
        spaced = text.startswith(" ", position)
        words.append(token)
        spaces.append(spaced)
        position += spaced
    return words, spaces


def _fold(word: str) -> str:
    return strip_diacritics(plain(word)).lower()


def _owns_full_stop(text: str, start: int, end: int) -> bool:
    if text.startswith("..", end):
        return False
    written = plain(text[start:end])
    word = _fold(written)
    if len(word) == 1 and written.isupper():
        labelled = _LABELLED.search(_fold(text[max(start - 16, 0) : start]))
        opener = _SENTENCE_OPENER.match(_fold(after := text[end + 1 : end + 16]))
        ends = (opener and not after[1].islower()) or _ENDS_LINE.match(text, end + 1)
        return not labelled and not ends
    if len(word) == 1 and word.isalpha() and not _ENDS_LINE.match(text, end + 1):
        goes_on = word not in "eo" and _SMALL_LETTER_NEXT.match(text, end + 1)
        if goes_on or _OPENS_ITEM.search(text, max(start - 2, 0), start):
            return True
    if word in _ABBREVIATIONS or written == "Al":  # Alexandru, but not the article "al"
        return True
    return word in _DOUBTFUL_ABBREVIATIONS and _GOES_ON.match(text, end + 1) is not None


def _is_clipped(text: str, start: int, end: int) -> bool:
    quoted = _OPEN_QUOTE.search(text, max(start - 200, 0), start)
    return not quoted and _CLIPPED.fullmatch(_fold(text[start:end])) is not None


def _split_clitics(token: str) -> Iterator[str]:
    """Cut at the hyphens that join a clitic, and leave those of compounds."""
    parts = _HYPHEN.split(token)
    folded = [_fold(part) for part in parts]
    if "-".join(folded) in _UNCUT or not parts[0]:
        yield token
        return
    first_enclitic = len(parts)
    while first_enclitic > 1 and _is_enclitic(folded[first_enclitic - 1]):
        first_enclitic -= 1
    start, hyphen = 0, -1
    for index in range(1, len(parts)):
        hyphen += len(parts[index - 1]) + 1
        if index == 1 and _is_proclitic(folded[0], folded[1]):
            cut = hyphen + 1
        elif index >= first_enclitic or _are_run_together(parts[index - 1], parts[index]):
            cut = hyphen
        else:
            continue
        yield token[start:cut]
        start = cut
    yield token[start:]


def _are_run_together(word: str, following: str) -> bool:
    """Two words that share a syllable, and make no compound: "apele|-afunde", "toate|-așa"."""
    joined = f"{word}-{following}"
    return joined.islower() and _RUN_TOGETHER.match(_fold(joined)) is not None


def _is_enclitic(word: str) -> bool:
    return word in _ENCLITICS or _ELIDED_IN.match(word) is not None


def _is_proclitic(word: str, following: str) -> bool:
    if word == "prim" or (word == "asa" and following not in _ENCLITICS):
        return True
    if word not in _PROCLITICS or _ELIDED_IN.match(following) or following == "n":
        return False
    if following in _PRONOUNS and following != "o":
        # Only an accusative can follow a dative, so in "și-mi" the first word is "and".
        return word not in _PREPOSITIONS and following not in ("si", "mi", "ti")
    return following.startswith(tuple("aeiou")) or following == "s"
