"""The experiment of Xie and Pan: four models, two ensembles of them, and two baselines."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import KFold

from spacy_ro_components.linguistics.phrasing.levels import WORD
from spacy_ro_components.models.networks.phrasing import PhraserNetwork
from spacy_ro_components.models.phrasing import places
from spacy_ro_components.training.phrasing.decoders import AlignedNetwork, AttentionNetwork
from spacy_ro_components.training.phrasing.learners import train_crf, train_network
from spacy_ro_components.training.phrasing.scores import LEVELS, Gold

_THRESHOLDS = np.arange(0.1, 0.7, 0.025)
_ENSEMBLES: dict[str, Callable[[], ClassifierMixin]] = {
    "random forest": partial(RandomForestClassifier, 60, min_samples_leaf=40, random_state=0),
    "gradient boosting": partial(
        HistGradientBoostingClassifier,
        max_iter=60,
        max_depth=3,
        min_samples_leaf=40,
        random_state=0,
    ),
}


def compare_models(
    train: Gold, dev: Gold, scored: Gold, config: dict[str, Any]
) -> Iterator[tuple[str, dict[str, float]]]:
    """Yield each model's scores on `scored`, which may be `dev`. All choices are made on `dev`."""
    size, training = config["components"]["ro_breaks"]["model"], config["training"]
    networks: dict[str, Callable[..., PhraserNetwork]] = {
        "BiLSTM": partial(PhraserNetwork, width=size["width"], depth=size["depth"]),
        "aligned encoder-decoder": partial(AlignedNetwork, width=size["width"]),
        "positional attention": partial(AttentionNetwork, width=size["width"]),
    }
    learners = {"CRF": train_crf} | {
        name: partial(train_network, build, training=training) for name, build in networks.items()
    }
    on_dev, on_scored = [_places(dev)], [_places(scored)]
    for name, learn in learners.items():
        predict = learn(train)
        on_dev.append(predict(dev.sentences))
        on_scored.append(predict(scored.sentences))
        yield name, _scores(dev, on_dev[-1], scored, on_scored[-1])

    # The single models are too sure of their own training books, so these learn from dev.
    inputs = np.hstack(on_dev)
    for name, build in _ENSEMBLES.items():
        held_out = np.empty((len(inputs), len(LEVELS)))
        for seen, rest in KFold(3, shuffle=True, random_state=0).split(inputs):
            held_out[rest] = _stack(build, inputs[seen], dev.levels[seen], inputs[rest])
        chances = (
            held_out if scored is dev else _stack(build, inputs, dev.levels, np.hstack(on_scored))
        )
        yield name, _scores(dev, held_out, scored, chances)


def _places(gold: Gold) -> np.ndarray:
    return np.array([place for sentence in gold.sentences for place in places(sentence)])


def _stack(
    build: Callable[[], Any], inputs: np.ndarray, levels: np.ndarray, asked: np.ndarray
) -> np.ndarray:
    known = ~np.isnan(levels)
    chances = build().fit(inputs[known], np.maximum(levels[known], WORD)).predict_proba(asked)
    return np.stack([1 - chances[:, 0], chances[:, 2]], axis=1)


def _scores(dev: Gold, on_dev: np.ndarray, scored: Gold, chances: np.ndarray) -> dict[str, float]:
    found = []
    for column, level in enumerate(LEVELS.values()):
        bare, marked = _thresholds(dev, on_dev[:, column], level)
        found.append(chances[:, column] >= np.where(scored.marks, marked, bare))
    return scored.scores(found)


def _thresholds(dev: Gold, chances: np.ndarray, level: int) -> tuple[float, float]:
    """The best for the words with no punctuation, and then the best for the others."""
    bare = max(_THRESHOLDS, key=lambda each: dev.measure(chances >= each, level, bare=True)["f"])
    return bare, max(
        _THRESHOLDS,
        key=lambda each: dev.measure(chances >= np.where(dev.marks, each, bare), level)["f"],
    )
