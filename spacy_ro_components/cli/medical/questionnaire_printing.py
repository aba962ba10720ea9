"""What `ro-nlp questionnaire` prints, as text or as JSON."""

import json
import math
from collections import Counter
from typing import TYPE_CHECKING, Any

from spacy_ro_components.cli.medical.printing import print_columns, print_text, say

if TYPE_CHECKING:
    from spacy_ro_components.medical.questionnaire.comparison import Comparison
    from spacy_ro_components.medical.questionnaire.scales import ScaleScores
    from spacy_ro_components.medical.relation import Outcome

_TELLING_ITEMS = 10
_ITEM_WIDTH = 60


def rounded(value: Any) -> Any:
    """JSON has no NaN, and a sheet shows no value better."""
    if isinstance(value, dict):
        return {name: rounded(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(rounded, value))
    if isinstance(value, float):
        return float(f"{value:.6g}") if math.isfinite(value) else None
    return value


def print_json(record: dict[str, Any]) -> None:
    print_text(json.dumps(rounded(record), ensure_ascii=False, indent=1) + "\n")


def comparison_record(found: "Comparison") -> dict[str, Any]:
    return {
        "classes": found.classes,
        "positive": found.positive,
        "folds": found.folds,
        "best": found.model.classifier,
        "classifiers": {
            name: scores._asdict() | {"confusion": found.confusions[name].tolist()}
            for name, scores in found.scores.items()
        },
        "items": [item._asdict() for item in found.telling],
        "other_columns": found.other_columns,
        "unused_rows": found.unused_rows,
    }


def print_comparison(found: "Comparison") -> None:
    from spacy_ro_components.medical.questionnaire.classifiers import BASELINE, NEIGHBOURS

    best, scores = found.model.classifier, found.scores
    confusion = found.confusions[best]
    say(f"{confusion.sum()} respondents, {len(found.telling)} items, {found.folds} folds.")
    if found.other_columns:
        say(f"Not taken as answers: {', '.join(found.other_columns)}.")
    if found.unused_rows:
        say(f"Rows left out, with no class or no answers: {found.unused_rows}.")
    scored = f"for {found.positive}" if found.positive else "means over the classes"
    say(f"Precision, sensitivity and specificity are {scored}.")
    say()
    print_columns([("classifier", *scores[best]._fields), *((n, *s) for n, s in scores.items())])
    is_useful = scores[best].accuracy > scores[BASELINE].accuracy
    better = [name for name in scores if scores[name].accuracy > scores[best].accuracy]
    title = "Chosen" if set(better) - {BASELINE} else "Best"
    print_text(f"\n{title}: {best}{'' if is_useful else ', but it does not beat the baseline'}.\n")
    if NEIGHBOURS in better:
        say(f"{NEIGHBOURS} is chosen only by --classifier, since it holds respondents' answers.")
    say()
    rows = ([name, *row] for name, row in zip(found.classes, confusion.tolist(), strict=True))
    print_columns([["true \\ predicted", *found.classes], *rows])
    print_text("\nThe most telling items, and each class's usual answer:\n\n")
    items = found.telling[:_TELLING_ITEMS]
    rows = ([item.name[:_ITEM_WIDTH], item.importance, *item.typical] for item in items)
    print_columns([["item", "importance", *found.classes], *rows])


def scales_record(scores: "ScaleScores", outcome: "Outcome | None") -> dict[str, Any]:
    from spacy_ro_components.medical.relation import mean

    scales: dict[str, dict[str, Any]] = {}
    for name, totals in scores.totals.items():
        scales[name] = {"scored": int((totals == totals).sum()), "mean": mean(totals)}
        if outcome:
            scales[name] |= {"means": outcome.means(totals), **outcome.relate(totals)._asdict()}
    counts = Counter(filter(None, scores.dominant))
    dominant: dict[str, Any] = {name: {"all": count} for name, count in counts.most_common()}
    for name in dominant if outcome else ():
        dominant[name]["groups"] = outcome and outcome.counts([e == name for e in scores.dominant])
    return {"scales": scales, "dominant": dominant}


def print_scales(record: dict[str, Any], outcome: "Outcome | None") -> None:
    scales, dominant = record["scales"], record["dominant"]
    first = next(iter(scales.values()))
    groups = [f"{outcome.name}: {group}" for group in first["means"]] if outcome else []
    rows = [["scale", "scored", "mean", *groups, *([first["test"], "p"] if outcome else [])]]
    for name, scale in scales.items():
        rows.append([name, scale["scored"], scale["mean"]])
        rows[-1] += [*scale["means"].values(), scale["statistic"], scale["p"]] if outcome else []
    print_columns(rows)
    if len(scales) > 1:
        say()
        counts = ([n, d["all"], *d.get("groups", {}).values()] for n, d in dominant.items())
        print_columns([["dominant scale", "respondents", *groups], *counts])
