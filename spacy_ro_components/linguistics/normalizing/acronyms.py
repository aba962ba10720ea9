"""Acronyms, initials and lone letters: "CNP-ul" -> "ce ne péul", while "NATO" stays a word."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics.normalizing.labels import label_before
from spacy_ro_components.linguistics.normalizing.loans import respellings
from spacy_ro_components.linguistics.normalizing.nouns import FUNCTION_WORDS
from spacy_ro_components.linguistics.normalizing.spelling import has_vowel, is_pronounceable, spell
from spacy_ro_components.linguistics.normalizing.text import (
    LETTER,
    LOWER,
    UPPER,
    WORD_END,
    Found,
    Text,
    pattern,
    replace,
    word_set,
)

# Where the shape of the letters misleads.
_READ = word_set("AUR ION OLT PRO SUA ONU PIB CEC RAR ANI ISU")
_SPELLED = word_set("""
    OCDE OSCE OECD UEO IMM CEE OUG AEP ADR ATI ASE UBB UMF ONG IGSU ICCJ ÎCCJ AIEA ITM IMC ECG ATM
    ANL UE OMS ADN ARN USR SRI FMI DNA TVA RCA ASF MAE
""")
_BORROWED = respellings("""
    BBC bi bi sí; CNN si en én; FBI ef bi ái; CIA si ai éi; IT ai tí; PC pi sí; CD si dí
    DVD di vi dí; DJ di géi; CV si ví; HR eici ár; PR pi ár; GPS ge pe és; SMS se me sé; OK ochéi
    IQ ai chiú
    MTV em ti ví; HBO eici bi óu; NBA en bi éi; CEO si i óu; VIP vip; UK iu chéi; US iu és
    USA iu es éi; AI ei ái; BMW be em vé; WC ve cé; WWW ve ve vé; www ve ve vé; SF se fé
    USB u se bé; KGB ca ghe bé; GSM ge se mé; SOS es o és; HIV hiv; TV te vé; tv te vé; SUV suv
""")
_SHORT_WORDS = FUNCTION_WORDS | word_set("""
    da ba ia ai aș am an om os ou zi ta sa tu ți ăla aia ăia una unu doi opt bun rău nou noi mea meu
    tău său ție mie ani apă oră ora ore zis dau dai iau știi stă sta ies ora act alb alt unt ușa ușă
    aur aer iad rai leu lei oh ah of vai hei hai alo ura adio vii vie voi zile ziua așa ăsta uite
    est uz iei oi aud gri du urs ars arc auz uit apt orb iaz orz oul imn ud pa iod ex dintr printr
    ori are era fii fie ție șase plus stop
""")
_INTERJECTION = pattern(
    r"(?i:h+m+|m+h+m*|m{3,}|b+r{2,}|p+s+t+|p+f+|[sș]{2,}t*|șt|[țz]{2,}|g+r{2,})"
)
_ENDING = "ul|ului|uri|urile|urilor|ist|istă|iști|iste|istul|iștii|iștilor|ilor|lui|lor|le"

_DOTTED = pattern(
    rf"(?:[{UPPER}]\.){{1,11}}[{UPPER}](?:(?=\.)|{WORD_END})|(?:[a-z]\.){{1,5}}[a-z](?=\.)"
)
_SHORT_AND_READ = pattern("[^AEIOU][AEIOUĂÂÎ].|[AEIOU][^AEIOU][AEIOUĂ]")
_RUN = pattern(rf"{LETTER}++")
HYPHEN_ENDING = pattern(rf"\.?-({_ENDING}){WORD_END}")
_GLUED_ENDING = pattern(rf"([{UPPER}]{{2,}})({_ENDING})")
_PIECES = pattern(rf"[{UPPER}]+(?![{LOWER}]{{2}})|[{UPPER}]?[^{UPPER}]+")
_CLITIC_BEFORE = pattern(rf"{LETTER}[-'’]$")
_CLITIC_AFTER = pattern(rf"[-'’](?i:[aeiouăâî]|n|m[ipb]|l\b|s\b|ți|și){LETTER}*")
_ELIDED_BEFORE = pattern(rf"[-'’](?:o|un|una|unul|a|e){WORD_END}")
_NEIGHBOURS = pattern(rf"{LETTER}+")
_NAME_NEXT = pattern(rf"\. ?[{UPPER}]")
_LETTER_LABEL = pattern(r"(?i:\b(?:vitamin|hepatit|raze|plan|virus|cromo[sz]om|gen)\w*|\d ?°?) ?$")
_INSTITUTION = pattern(r"(?:[(/]|\b(?:Tratatul|Regulamentul|Directiva) )$")


@dataclass(frozen=True)
class Letters:
    letters: str
    ending: str = ""
    in_code: bool = False

    def say(self) -> str:
        if self.letters in _BORROWED and not self.in_code:
            return _BORROWED[self.letters] + self.ending
        return spell(self.letters, self.ending)


def recognize(text: Text, at: int) -> list[Found] | None:
    if dotted := _DOTTED.match(text.chars, at):
        return _dotted(text, at, dotted)
    run = _RUN.match(text.chars, at)
    if run is None:
        return None
    word, end = run[0], run.end()
    if len(word) == 1:
        return _lone_letter(text, at)
    if glued := _GLUED_ENDING.fullmatch(word):
        return [Found(at, end, Letters(glued[1], glued[2]))] if is_spelled(glued[1]) else None
    if word.isupper():
        spelled = _is_spelled_here(text, word, at, end)
    elif has_vowel(word):
        return _mixed_case(word, at)
    else:
        # A clitic lends its vowel: "vr-o", "tr-un".
        elided = text.ends_with(_CLITIC_BEFORE, at) or _ELIDED_BEFORE.match(text.chars, end)
        spelled = not (elided or _INTERJECTION.fullmatch(word))
    return [_with_ending(text, word, at, end)] if spelled else None


def is_spelled(capitals: str) -> bool:
    """Tell whether an acronym is said letter by letter, when nothing is known of its context."""
    if capitals in _BORROWED or capitals in _SPELLED or not has_vowel(capitals):
        return True
    if capitals in _READ or len(capitals) > 7:
        return False
    if len(capitals) <= 3:
        # Of the short ones, only those shaped like "PIB", "ONU" or "SUA" are read.
        return _SHORT_AND_READ.fullmatch(capitals) is None
    return not is_pronounceable(capitals)


def _is_spelled_here(text: Text, word: str, at: int, end: int) -> bool:
    if _INTERJECTION.fullmatch(word) and len(word) > 3:
        return False
    if not has_vowel(word):
        return True
    if text.before(at, 1).isdecimal() or text.after(end, 1).isdecimal():
        return len(word) <= 2 or len(set(word)) == 1 or is_spelled(word)
    shouted = _is_shouted(text, at, end)
    if word.lower() in _SHORT_WORDS:
        if shouted:
            return False
        previous = text.word_before(at)
        after_name = previous.text[:1].isupper() and not text.starts_sentence(previous.start)
        # Few write these in capitals to stress them.
        if word in ("AI", "CE", "CI", "TA", "PA"):
            return word not in ("AI", "CE") or not text.starts_sentence(at)
        return (word == "SA" and after_name) or (
            word in ("SE", "CA") and bool(text.ends_with(_INSTITUTION, at))
        )
    if set(word) & set("ĂÂÎȘȚ") and word not in _SPELLED and len(word) > 2:
        return False
    if shouted and not (word in _SPELLED or word in _BORROWED):
        # Among capitals, anything that can be read may be a word.
        return (
            len(word) <= 5 and not is_pronounceable(word.rstrip("I")) and not is_pronounceable(word)
        )
    return is_spelled(word)


def _is_shouted(text: Text, at: int, end: int) -> bool:
    """Tell whether a neighbour is an ordinary word in capitals."""
    before = _NEIGHBOURS.findall(text.before(at, 24))[-2:]
    after = _NEIGHBOURS.findall(text.after(end, 24))[:2]
    for side in (before[::-1], after):
        for word in side:
            if not word.isupper():
                break
            is_word = len(word) > 4 and is_pronounceable(word)
            if (
                is_word
                or set(word) & set("ĂÂÎȘȚ")
                or (len(word) > 1 and word.lower() in _SHORT_WORDS)
            ):
                return True
    return False


def _with_ending(text: Text, letters: str, at: int, end: int) -> Found:
    if ending := HYPHEN_ENDING.match(text.chars, end):
        return Found(at, ending.end(), Letters(letters, ending[1]))
    # The road "DJ108" and the receptor "CD4" are not English.
    in_code = text.after(end, 1).isdecimal() or (
        letters == "DJ" and text.after(end, 2)[1:].isdecimal()
    )
    return Found(at, end, Letters(letters, in_code=in_code))


def _dotted(text: Text, at: int, match: re.Match[str]) -> list[Found]:
    letters = match[0].replace(".", "")
    found = _with_ending(text, letters, at, match.end())
    next_word = text.word_after(match.end() + 1)
    tag = text.analysis(next_word.start).tag
    # Initials go on to a name, while an acronym may end its sentence.
    before_name = tag == "Np" if tag else next_word.text.lower() not in FUNCTION_WORDS
    before_name |= text.after(match.end(), 3) in ('. "', ". „")
    end = found.end
    if end == match.end():
        end = text.past_full_stop(end, may_end_sentence=not before_name)
    if letters not in _READ and (letters.islower() or len(letters) < 4 or is_spelled(letters)):
        return [Found(at, end, found.item)]
    return replace(at, end, letters.lower() + text.chars[match.end() : found.end].lstrip(".-"))


def _lone_letter(text: Text, at: int) -> list[Found] | None:
    letter, end = text.chars[at], at + 1
    labelled = label_before(text, at, listed=True) or text.ends_with(_LETTER_LABEL, at)
    if HYPHEN_ENDING.match(text.chars, end) and letter.isupper() and letter not in "IOAE":
        return [_with_ending(text, letter, at, end)]
    if text.ends_with(_CLITIC_BEFORE, at) and (letter.islower() or letter in "ALNSIO"):
        return None
    if _CLITIC_AFTER.match(text.chars, end) or (not letter.isascii() and letter not in "ȘȚșț"):
        return None
    if letter.isupper() and not labelled and _NAME_NEXT.match(text.chars, end):
        return [Found(at, end + 1, Letters(letter))]
    if letter.lower() in "aeiou":
        in_code = text.before(at, 1).isdecimal() or text.after(end, 1).isdecimal()
        mid_sentence = letter.isupper() and text.word_before(at).text[1:].islower()
        if not (
            in_code or mid_sentence or (text.after(end, 1) == ")" and not text.word_before(at).text)
        ):
            return None
    if re.match(r"\.(?:\d|,| [a-z])", text.after(end, 3)):
        end += 1
    return [Found(at, end, Letters(letter))]


def _mixed_case(word: str, at: int) -> list[Found] | None:
    """Spell the capitals of "microARN" and "IPv", and leave "iPhone" and "McDonald" whole."""
    pieces = list(_PIECES.finditer(word))
    if not any(len(piece[0]) > 1 and piece[0].isupper() for piece in pieces) and len(word) > 3:
        return None
    if len(pieces) == 1 or word.istitle():
        return None
    return [
        Found(at + piece.start(), at + piece.end(), Letters(piece[0]))
        for piece in pieces
        if not has_vowel(piece[0]) or (piece[0].isupper() and is_spelled(piece[0]))
    ] or None
