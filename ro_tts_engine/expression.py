"""How a sentence is performed: its style, its kind and its ending become prosody and pauses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ro_tts_engine.utterance import PAUSE_BREAK, Kind, Prosody, Sentence, Word
from spacy_ro_components.linguistics.letters import standardize, strip_diacritics


@dataclass(frozen=True)
class Style:
    prosody: Prosody
    pauses: float  # times their neutral length


STYLES = {
    "neutral": Style(Prosody(), 1),
    "news": Style(Prosody(rate=1.06, pitch_range=1.1), 0.8),
    "legal": Style(Prosody(rate=0.95, pitch_range=0.8), 1.25),
    "medical": Style(Prosody(rate=0.92, pitch_range=0.9), 1.1),
    "story": Style(Prosody(rate=0.94, pitch_range=1.25), 1.4),
    "conversation": Style(Prosody(rate=1.03, pitch=0.5, pitch_range=1.2), 0.7),
}

# Seconds of silence.
PHRASE_PAUSE, SENTENCE_PAUSE, PARAGRAPH_PAUSE = 0.2, 0.42, 0.8

_KINDS: dict[Kind, Prosody] = {
    "prose": Prosody(),
    "heading": Prosody(rate=0.88, pitch=1, pitch_range=1.25, volume=1),
    "item": Prosody(rate=0.96),
    "dialogue": Prosody(rate=1.03, pitch=1.5, pitch_range=1.2),
    "aside": Prosody(rate=1.05, pitch=-2, pitch_range=0.5, volume=-2),
}
_EXCLAIMED = Prosody(pitch=2, pitch_range=1.25, volume=2)
# A wh-question has its peak on the question word, and is low and flat from there on.
_ASKING = Prosody(rate=0.9, pitch=3.5, volume=1.5)
_AFTER_ASKING = Prosody(pitch=-1.5, pitch_range=0.55)

# Without diacritics, since a word's text is as it was typed.
_QUESTION_WORD = re.compile(
    r"(ce|cine|cui|care|car(ui|ei|or)a?|cum|c[ai]nd|unde|incotro|c[ai]t([aei]|or|elea)?)\b"
)
_MAY_PRECEDE = re.compile(
    r"si|dar|iar|insa|atunci|deci|oare|pai|de|la|pe|cu|in|din|prin|spre|pentru|despre|dupa|pana"
    r"|sub|catre|a|al|ale|ai"
)


def perform(sentence: Sentence, style: Style, speed: float = 1) -> Sentence:
    """Return the sentence with all that is asked of each word written into the word."""
    common = style.prosody + _KINDS[sentence.kind] + Prosody(rate=speed)
    if sentence.ending == "!":
        common += _EXCLAIMED
    asking = _question_word(sentence.words) if sentence.ending == "?" else None
    words = []
    for place, word in enumerate(sentence.words):
        prosody, pause = common + word.prosody, word.pause
        if asking is not None and place >= asking:
            prosody += _ASKING if place == asking else _AFTER_ASKING
        if pause is None:
            is_last = place == len(sentence.words) - 1
            usual = _final_pause(sentence) if is_last else PHRASE_PAUSE
            pause = usual * style.pauses / speed * (is_last or word.break_level == PAUSE_BREAK)
        words.append(replace(word, prosody=prosody, pause=pause))
    if sentence.ending == "?" and asking is None:
        words[-1] = replace(words[-1], tone=words[-1].tone or "question")
    elif sentence.kind == "item" and not sentence.ends_paragraph:
        words[-1] = replace(words[-1], tone=words[-1].tone or "continuation")
    return replace(sentence, words=tuple(words))


def _final_pause(sentence: Sentence) -> float:
    if sentence.ends_paragraph or sentence.kind == "heading":
        return PARAGRAPH_PAUSE
    return SENTENCE_PAUSE


def _question_word(words: Sequence[Word]) -> int | None:
    """The place of "ce" in "Și de ce?" or "Ion, ce faci?". It asks nothing in "Știi ce e?"."""
    may_ask = True
    for place, word in enumerate(words):
        written = strip_diacritics(standardize(word.text)).lower()
        if (
            may_ask
            and _QUESTION_WORD.match(written)
            and not (written in ("cand", "cind") and _is_subordinate(words[place:]))
        ):
            return place
        may_ask = word.ends_phrase or (may_ask and _MAY_PRECEDE.fullmatch(written) is not None)
    return None


def _is_subordinate(words: Sequence[Word]) -> bool:
    """A whole clause follows its comma, as in "Când pleci, mă iei și pe mine?"."""
    comma = next((place for place, word in enumerate(words) if word.ends_phrase), len(words))
    return 0 < comma < len(words) - 3
