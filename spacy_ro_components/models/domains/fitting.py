"""Training a classifier on sentences that are held in memory."""

import random
from collections.abc import Mapping, Sequence

from spacy_ro_components.models.domains.arn import ARNLearner
from spacy_ro_components.models.domains.detector import Learner
from spacy_ro_components.models.weights import Weights

_BATCH_SENTENCES = 128
_EPOCHS = 4
_FEWEST_STEPS, _MOST_STEPS = 30, 3000
_DROP = 0.3


def fit(learner: Learner, sentences: Mapping[str, Sequence[str]]) -> Weights:
    """Every domain weighs the same, however much text it has."""
    texts = [sentences[domain] for domain in learner.domains]
    chance = random.Random(0)
    if isinstance(learner, ARNLearner):
        # The largest network would win, since it has the most terms and edges.
        fewest = min(map(len, texts))
        for label, lines in enumerate(texts):
            learner.learn(chance.sample(lines, fewest), [label] * fewest)
        return learner.export()
    steps = _EPOCHS * sum(map(len, texts)) // _BATCH_SENTENCES
    for _ in range(min(max(steps, _FEWEST_STEPS), _MOST_STEPS)):
        labels = chance.choices(range(len(texts)), k=_BATCH_SENTENCES)
        learner.learn([chance.choice(texts[label]) for label in labels], labels, drop=_DROP)
    return learner.export()
