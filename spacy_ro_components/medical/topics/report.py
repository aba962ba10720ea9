"""What a model finds in a set of notes: one HTML page that needs nothing else, and a table."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import numpy as np

from spacy_ro_components.medical.relation import Outcome, mean
from spacy_ro_components.medical.tables.writing import Cell
from spacy_ro_components.medical.text.cleaning import clean_note
from spacy_ro_components.medical.text.privacy import excerpt
from spacy_ro_components.medical.topics.inference import infer
from spacy_ro_components.medical.topics.model import TopicModel
from spacy_ro_components.medical.topics.notes import Notes
from spacy_ro_components.medical.topics.people import names_in

if TYPE_CHECKING:
    from spacy_ro_components.medical.topics.corpus import Corpus

_TYPICAL_NOTES, _QUOTED_LETTERS = 3, 450
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 60, 620, 20, 190


class Findings:
    """`corpus`, if the model was just fitted to it, saves analysing the notes again."""

    def __init__(
        self,
        model: TopicModel,
        notes: Notes,
        outcome: Outcome | None = None,
        corpus: "Corpus | None" = None,
    ) -> None:
        self.model, self.notes, self.outcome, self._corpus = model, notes, outcome, corpus
        analyse = model.related if model.checks_domain else model.analyse
        counts = corpus.counts if corpus else map(model.vocabulary.count, analyse(notes.texts))
        vectors = list(map(model.vocabulary.weigh, counts))
        self.shares = infer(model.method, vectors, model.topics)
        self.main = np.where(self.shares.any(axis=1), self.shares.argmax(axis=1), -1)
        self._profiles = model.profile(vectors)
        self.topics = list(map(self._topic, range(len(model.names))))

    def rows(self) -> Iterator[list[Cell]]:
        """The header, and each note's topics. It quotes no note."""
        names = self.model.names
        yield ["note", "id", "topic", "topic name", *names]
        for at, (name, main) in enumerate(zip(self.notes.ids, self.main.tolist(), strict=True)):
            topic = [main + 1, names[main]] if main >= 0 else [None, None]
            yield [at + 1, name, *topic, *self.shares[at].round(4).tolist()]

    def html(self, *, quotes: bool = True) -> str:
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parent),
            autoescape=True,
            trim_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        environment.filters["number"] = lambda x, form: "–" if np.isnan(x) else format(x, form)
        environment.filters["quoted"] = lambda text: excerpt(text, _QUOTED_LETTERS, self._names)
        return environment.get_template("report.html").render(
            model=self.model,
            count=len(self.main),
            unplaced=int((self.main < 0).sum()),
            topics=self.topics,
            curve=self.model.coherence and _curve(self.model.coherence),
            outcome=self.outcome,
            overall=mean(self.outcome.values) if self.outcome else None,
            quotes=quotes,
        )

    @cached_property
    def _names(self) -> set[str]:
        if self._corpus:
            return self._corpus.names
        return names_in(map(clean_note, self.notes.texts), self.model.language, self.notes.people)

    def _topic(self, at: int) -> dict[str, Any]:
        found = {
            "number": at + 1,
            "name": self.model.names[at],
            "size": int((self.main == at).sum()),
            "terms": self.model.terms(at),
            "typical": list(self._typical(at)),
        }
        if self.outcome:
            shares = np.where(self.main >= 0, self.shares[:, at], np.nan)
            values = self.outcome.values[self.main == at]
            found["relation"] = self.outcome.relate(shares)
            found["mean"], found["measured"] = mean(values), int(np.isfinite(values).sum())
        return found

    def _typical(self, topic: int) -> Iterator[dict[str, Any]]:
        own = np.flatnonzero(self.main == topic)
        merit = self._profiles[own, topic] * self.shares[own, topic]
        seen: set[str] = set()
        for at in own[np.argsort(-merit, kind="stable")].tolist():
            if len(seen) == _TYPICAL_NOTES:
                return
            if (text := self.notes.texts[at]) not in seen:
                seen.add(text)
                name = self.notes.table and self.notes.ids[at]  # A file may bear a patient's name.
                yield {"number": at + 1, "id": name, "share": self.shares[at, topic], "text": text}


def _curve(coherence: dict[int, float]) -> dict[str, Any]:
    counts, scores = np.array(list(coherence)), np.array(list(coherence.values()))
    levels = np.linspace(min(0, scores.min()), max(0.01, scores.max()), 5)
    xs = np.interp(counts, [counts.min() - 0.5, counts.max() + 0.5], [_PLOT_LEFT, _PLOT_RIGHT])

    def heights(values: np.ndarray) -> np.ndarray:
        return np.interp(values, levels[[0, -1]], [_PLOT_BOTTOM, _PLOT_TOP]).round(1)

    return {
        "points": list(zip(counts, scores, xs.round(1), heights(scores), strict=True)),
        "levels": list(zip(levels, heights(levels), strict=True)),
    }
