"""The respeller trained on RACAI's own words, as the system that they come from was."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry

from spacy_ro_components.linguistics.pronouncing.foreign_letters import ACUTE
from spacy_ro_components.linguistics.pronouncing.respelling import (
    MARKED,
    VOWELS,
    replace_letter,
    spelling_of,
)
from spacy_ro_components.training.pronouncing import racai
from spacy_ro_components.training.pronouncing.corpus import sample_examples
from spacy_ro_components.training.pronouncing.glides import mark_glides
from spacy_ro_components.training.pronouncing.lexicon import Entry
from spacy_ro_components.training.pronouncing.weighting import unweighted
from spacy_ro_components.training.pronouncing.wiktionary import ROMANIAN_WORD

_WORDS_PER_STEP = 4096
_STEPS = {"stress": 600, "syllables": 150, "phonemes": 60}
_SECOND_READINGS = {"j", "w", "ij", "e@", "o@", "-", "g.z"}
_BY_OPENNESS = "iueoîâăa"
_GROUP = re.compile(f"[{VOWELS}]+")


def train_on_racai(data: Path, config: Path) -> Iterator[tuple[str, Language]]:
    """Yield each task with its model. That of stress gives the other two their stresses."""

    def items(task: str) -> list[racai.Item]:
        found = racai.TASKS[task].read(data, racai.Part.TRAIN)
        return [item for item in found if ROMANIAN_WORD.fullmatch(item.word)]

    stresser = _train([_from_stress(item) for item in items("stress")], config, _STEPS["stress"])
    yield "stress", stresser
    for task, respell in ("syllables", _from_syllables), ("phonemes", _from_phonemes):
        respellings = {item: found for item in items(task) if (found := respell(item))}
        docs = stresser.pipe(Doc(stresser.vocab, [item.word]) for item in respellings)
        entries = [
            Entry(_with_stress(respelling, doc[0]._.stressed.find(ACUTE) - 1))
            for respelling, doc in zip(respellings.values(), docs, strict=True)
            if re.search(f"[{VOWELS}]", respelling)
        ]
        nlp = _train(entries, config, _STEPS[task])
        yield from ((name, nlp) for name in racai.TASKS if name.startswith(task))


def _train(entries: list[Entry], config: Path, steps: int) -> Language:
    settings: Any = load_config(config, {"training.max_steps": steps}, interpolate=True)
    fix_random_seed(settings["system"]["seed"])
    nlp = load_model_from_config(settings, auto_fill=True)
    nlp.initialize(list)
    optimizer = registry.resolve({"optimizer": settings["training"]["optimizer"]})["optimizer"]
    for example in islice(sample_examples(unweighted(entries), _WORDS_PER_STEP), steps):
        nlp.update([example], sgd=optimizer, drop=settings["training"]["dropout"])
        optimizer.step_schedules()
    return nlp


def _from_stress(item: racai.Item) -> Entry:
    """Where the mark is ambiguous, "-ie" has a stressed i, and "-ia" a stressed a."""
    letters = racai.stressed_letters(item)
    index = letters[-1] if item.word[letters[-1]] == "a" else letters[0]
    return Entry(mark_glides(_with_stress(item.word, index)), item.tag)


def _from_syllables(item: racai.Item) -> str | None:
    """A syllable has one nucleus, its most open vowel, and its other vowel letters are glides."""
    respelling = ""
    for syllable in item.answer.split("-"):
        if group := _GROUP.search(syllable):
            nucleus = group.start() + group[0].index(max(group[0], key=_BY_OPENNESS.index))
            marked = "".join(MARKED.get(each, each) if each != "x" else each for each in syllable)
            syllable = replace_letter(marked, nucleus, syllable[nucleus])
        respelling += syllable
    return respelling if spelling_of(respelling) == item.word else None


def _from_phonemes(item: racai.Item) -> str | None:
    symbols = item.answer.split(" ")
    if len(symbols) != len(item.word):
        return None
    return "".join(
        MARKED.get(letter, letter) if symbol in _SECOND_READINGS else letter
        for letter, symbol in zip(item.word, symbols, strict=True)
    )


def _with_stress(respelling: str, index: int) -> str:
    """Stress the nucleus that is nearest to `index`."""
    nuclei = [at for at, letter in enumerate(respelling) if letter in VOWELS]
    nearest = min(reversed(nuclei), key=lambda at: abs(at - index))
    return replace_letter(respelling, nearest, respelling[nearest].upper())
