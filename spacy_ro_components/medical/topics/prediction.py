"""New notes' topics and most similar notes, as records and as a table."""

from collections.abc import Iterator
from typing import Any

from spacy_ro_components.medical.tables.writing import Cell
from spacy_ro_components.medical.text.privacy import excerpt
from spacy_ro_components.medical.topics.model import TopicModel
from spacy_ro_components.medical.topics.notes import Notes

_QUOTED_LETTERS = 200


def predictions(
    model: TopicModel, new: Notes, count: int, earlier: Notes | None = None
) -> list[dict[str, Any]]:
    """A model knows its notes only by number. Those of `earlier` are also named and quoted."""
    notes = model.related(new.texts)
    similar = model.similar_to(notes, count, among=earlier.texts if earlier else None)
    return [
        {
            "id": name,
            "topics": topics,
            "similar": [_described(number, score, earlier) for number, score in nearest],
        }
        for name, topics, nearest in zip(new.ids, model.topics_of(notes), similar, strict=True)
    ]


def rows(found: list[dict[str, Any]]) -> Iterator[list[Cell]]:
    yield ["id", "topic", "weight", "other topics", "similar notes"]
    for each in found:
        first, *others = each["topics"] or [(None, None)]
        rest = " | ".join(f"{topic} ({weight:.2f})" for topic, weight in others)
        similar = " | ".join(note.get("id") or f"note {note['note']}" for note in each["similar"])
        yield [each["id"], *first, rest, similar]


def _described(number: int, similarity: float, notes: Notes | None) -> dict[str, Any]:
    found: dict[str, Any] = {"note": number, "similarity": similarity}
    if notes:
        found["id"] = notes.ids[number - 1]
        found["quote"] = excerpt(notes.texts[number - 1], _QUOTED_LETTERS)
    return found
