"""The text that the pipeline is given, and the way back to the text as it was typed."""

from dataclasses import replace

from ro_tts_engine.utterance import Sentence, Word
from spacy_ro_components.linguistics.normalizing.clean_text import CleanText


class Unwrapped:
    def __init__(self, given: str) -> None:
        self._given, self._clean = given, CleanText(given)
        self.text = self._clean.text.rstrip()

    def as_given(self, sentence: Sentence) -> Sentence:
        """Take a sentence of `text`, and give its words their place in the text as given."""
        return replace(sentence, words=tuple(map(self._word_as_given, sentence.words)))

    def _word_as_given(self, word: Word) -> Word:
        start, end = self._clean.given_span(word.start, word.end)
        return replace(word, text=self._given[start:end], start=start, end=end)
