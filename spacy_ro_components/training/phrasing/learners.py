"""The paper's four single models. Each gives (words, 2) chances: of level 2 or more, and of 3."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, groupby, islice
from pathlib import Path
from typing import Any

import numpy as np
import pycrfsuite
import torch
from spacy.training.batchers import minibatch_by_padded_size
from spacy.util import fix_random_seed, registry

from spacy_ro_components.linguistics.phrasing.levels import PAUSE, PHRASE, WORD
from spacy_ro_components.linguistics.phrasing.words import Sentence
from spacy_ro_components.models.networks.phrasing import PhraserNetwork
from spacy_ro_components.models.networks.trainer import Trainer
from spacy_ro_components.models.phrasing import FeatureRows, places, word_features
from spacy_ro_components.training.phrasing.scores import Gold

Predictor = Callable[[Sequence[Sentence]], np.ndarray]


def train_crf(gold: Gold) -> Predictor:
    trainer = pycrfsuite.Trainer(params={"c2": 5.0, "max_iterations": 80}, verbose=False)
    for sentence, levels in zip(gold.sentences, gold.sentence_levels, strict=True):
        # A chain cannot skip a word, so it is cut where the level is unknown.
        pairs = zip(_crf_features(sentence), levels, strict=True)
        for is_unknown, run in groupby(pairs, key=lambda pair: pair[1] is None):
            if not is_unknown:
                features, known = zip(*run, strict=True)
                trainer.append(features, [str(max(level, WORD)) for level in known])
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder, "crf")))
        model = path.read_bytes()

    def predict(sentences: Sequence[Sentence]) -> np.ndarray:
        chances = []
        with tagger.open_inmemory(model):
            for sentence in sentences:
                tagger.set(list(_crf_features(sentence)))
                for index in range(len(sentence.words)):
                    phrase, pause = (tagger.marginal(str(each), index) for each in (PHRASE, PAUSE))
                    chances.append((phrase + pause, pause))
        return np.array(chances)

    return predict


def _crf_features(sentence: Sentence) -> Iterator[list[str]]:
    """What the networks are given, for a window of words, with the pairs that they can form."""
    edge = ("edge",) * len(word_features(sentence.words[0]))
    words = [edge, *map(word_features, sentence.words), edge, edge]
    for index, (mark, since, until) in enumerate(places(sentence)):
        before, this, following, after = words[index : index + 4]
        (form, tag, kind, *_), (next_form, _, next_kind, next_start, _) = this, following
        yield [
            *this,
            *(f"-1 {name}" for name in before[:3]),
            *(f"+1 {name}" for name in following),
            *(f"+2 {name}" for name in after[:3]),
            f"mark {mark}",
            f"since {mark} {since}",
            f"until {mark} {until}",
            f"between {since} {until}",
            f"pair {mark} {kind} {next_kind}",
            f"pair {mark} {kind} {next_form}",
            f"pair {mark} {form} {next_start}",
            f"pair {tag} {next_start}",
            f"three {next_form} {next_kind} {after[2]}",
        ]


def train_network(
    build: Callable[..., PhraserNetwork], gold: Gold, training: dict[str, Any]
) -> Predictor:
    """`training` is that section of the config, so every network has the shipped one's schedule."""
    fix_random_seed(training["seed"])
    optimizer = registry.resolve({"optimizer": training["optimizer"]})["optimizer"]
    rows_of = FeatureRows.learn(gold.sentences)
    pairs = list(zip(map(rows_of, gold.sentences), gold.sentence_levels, strict=True))
    trainer = Trainer(network := build(features=rows_of.count))
    batches = minibatch_by_padded_size(
        (pair for _ in count() for pair in random.sample(pairs, len(pairs))),
        size=training["batcher"]["size"],
        buffer=training["batcher"]["buffer"],
        get_length=lambda pair: len(pair[0]),
    )
    for batch in islice(batches, training["max_steps"]):
        loss = partial(network.loss, *zip(*batch, strict=True))
        trainer.backpropagate(loss, dropout=training["dropout"])
        trainer.step(optimizer)
        optimizer.step_schedules()

    @torch.no_grad()
    def predict(sentences: Sequence[Sentence]) -> np.ndarray:
        by_length = defaultdict(list)
        for index, sentence in enumerate(sentences):
            by_length[len(sentence.words)].append(index)
        chances: dict[int, np.ndarray] = {}
        for indices in by_length.values():
            batch = torch.from_numpy(np.stack([rows_of(sentences[i]) for i in indices], axis=1))
            chances.update(zip(indices, network.eval()(batch).numpy().swapaxes(0, 1), strict=True))
        return np.concatenate([chances[index] for index in range(len(sentences))])

    return predict
