"""Notes, analysed once for any number of fits."""

from collections.abc import Iterable
from functools import cached_property

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.medical.errors import DataError, check_choice
from spacy_ro_components.medical.text.analysis import analyse, fold, guess_language, without
from spacy_ro_components.medical.text.cleaning import clean_note
from spacy_ro_components.medical.topics.counting import build_vocabulary
from spacy_ro_components.medical.topics.model import LANGUAGES
from spacy_ro_components.medical.topics.people import names_in
from spacy_ro_components.medical.topics.vocabulary import Vector

FEWEST_NOTES = 10


class Corpus:
    """The order and repeats of the notes change nothing.

    No term holds a word of `ignore`, or a name: one of `people`, or one that the notes show.
    The words of `keep` are not taken for names, and with `keep_names` none is.
    """

    def __init__(
        self,
        texts: Iterable[str],
        *,
        language: str | None = None,
        ignore: Iterable[str] = (),
        people: Iterable[str] = (),
        keep: Iterable[str] = (),
        keep_names: bool = False,
    ) -> None:
        texts = list(texts)
        check_choice("language", language or "ro", LANGUAGES)
        self.language = language or guess_language(texts)
        self.notes = analyse(texts, self.language)
        cleaned = list(map(clean_note, texts))
        bare = (" ".join(strip_diacritics(text).lower().split()) for text in cleaned)
        places = {text: at for at, text in enumerate(bare) if self.notes[at].runs}
        self.distinct = [places[text] for text in sorted(places)]  # Places among the notes.
        if len(self.distinct) < FEWEST_NOTES:
            raise DataError(
                f"too few notes: topics need {FEWEST_NOTES} different ones with words in them, "
                f"and there are {len(self.distinct)}"
            )
        self.names = set() if keep_names else names_in(cleaned, self.language, people)
        self.names -= set(fold(clean_note(" ".join(keep)).lower()).replace(",", " ").split())
        unwanted = analyse(ignore, self.language)
        ignored = {key for note in unwanted for run in note.runs for key in run.keys}
        nameless = [without(self.notes[at], self.names) for at in self.distinct]
        self.vocabulary = build_vocabulary(nameless, self.language, ignored)

    @cached_property
    def counts(self) -> list[Vector]:
        return list(map(self.vocabulary.count, self.notes))
