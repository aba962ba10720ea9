"""What `ro-nlp topics` prints."""

from typing import TYPE_CHECKING, Any

from spacy_ro_components.cli.medical.printing import print_columns, say

if TYPE_CHECKING:
    from spacy_ro_components.medical.topics.model import TopicModel
    from spacy_ro_components.medical.topics.report import Findings


def print_findings(findings: "Findings") -> None:
    say(f"Read {findings.notes.description}.")
    outcome = findings.outcome
    lines: list[list[object]] = [["topic", "notes"]]
    lines[0] += [f"mean {outcome.name}", "correlation", "p"] if outcome else []
    for topic in findings.topics:
        lines.append([f"{topic['number']}. {topic['name']}", topic["size"]])
        lines[-1] += [topic["mean"], *topic["relation"][1:]] if outcome else []
    print_columns(lines)


def print_topics(model: "TopicModel") -> None:
    for at, title in enumerate(model.names):
        say(f"{at + 1}. {title}: {', '.join(term for term, _ in model.terms(at))}")


def print_prediction(found: dict[str, Any], *, titled: bool) -> None:
    if titled:
        say(f"== {found['id']}")
    for topic, weight in found["topics"]:
        say(f"{weight:.2f}  {topic}")
    if not found["topics"]:
        say("No topics: the text is unlike the model's notes.")
    if found["similar"]:
        quoted = "quote" in found["similar"][0]
        say("Most similar notes" + (" (this quotes them; keep it private):" if quoted else ":"))
    for note in found["similar"]:
        known = f" ({note['id']})" if "id" in note else ""
        quote = f": {note['quote']}" if "quote" in note else ""
        say(f"{note['similarity']:.2f}  note {note['note']}{known}{quote}")
