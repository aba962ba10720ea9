"""Topic models of MTSamples' notes, beside gensim's default LDA.

python benchmarks/topics.py mtsamples.jsonl.xz [--seeds 5]
"""

import argparse
import json
import lzma
from collections import defaultdict
from itertools import combinations

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel, LdaModel
from gensim.parsing.preprocessing import STOPWORDS
from gensim.utils import simple_preprocess
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from spacy_ro_components.medical.topics.corpus import Corpus
from spacy_ro_components.medical.topics.fitting import fit_topics

SPECIALTIES = (
    "Cardiovascular / Pulmonary",
    "Orthopedic",
    "Gastroenterology",
    "Neurology",
    "Urology",
    "Obstetrics / Gynecology",
    "ENT - Otolaryngology",
    "Neurosurgery",
    "Hematology - Oncology",
    "Ophthalmology",
)
METHODS = ("baseline", "nmf", "lda", "lsi")
BOOK_NOTES, BOOK_TOPICS, DRAWS = 102, 3, 3


def read_notes(path):
    """The distinct notes that belong to exactly one of the ten specialties."""
    found = defaultdict(set)
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if row["transcription"] and row["medical_specialty"].strip() in SPECIALTIES:
                found[row["transcription"]].add(row["medical_specialty"].strip())
    return {text: min(names) for text, names in found.items() if len(names) == 1}


class Notes:
    def __init__(self, texts):
        self.corpus = Corpus(texts)
        self.tokens = [[w for w in simple_preprocess(t) if w not in STOPWORDS] for t in texts]
        self.dictionary = Dictionary(self.tokens)

    def fit(self, method, topics, seed, scored=None):
        """Each topic's ten chief plain words, and the main topic of each scored note."""
        scored = scored or self
        if method == "baseline":
            bags = [self.dictionary.doc2bow(tokens) for tokens in self.tokens]
            model = LdaModel(bags, topics, self.dictionary, random_state=seed)
            shares = model.inference([self.dictionary.doc2bow(each) for each in scored.tokens])[0]
            words = [[word for word, _ in model.show_topic(topic)] for topic in range(topics)]
            return words, shares.argmax(axis=1)
        model = fit_topics(self.corpus, topics=topics, method=method, seed=seed)
        # Terms of several words are left out: their words would be coherent by construction.
        ranked = ([model.vocabulary.keys[at] for at in np.argsort(-row)] for row in model.topics)
        words = [[key for key in keys if key in self.dictionary.token2id][:10] for keys in ranked]
        return words, model.transform(scored.corpus.notes).argmax(axis=1)

    def coherence(self, topics, measure):
        scorer = CoherenceModel(
            topics=topics,
            texts=self.tokens,
            dictionary=self.dictionary,
            coherence=measure,
            processes=1,
        )
        return np.array(scorer.get_coherence_per_topic())


def quality(labelled, seeds):
    notes, gold = Notes(list(labelled)), list(labelled.values())
    fits = [notes.fit(method, len(SPECIALTIES), seed) for method in METHODS for seed in seeds]
    topics = [topic for words, _ in fits for topic in words]
    columns = {"NMI": np.array([normalized_mutual_info_score(gold, main) for _, main in fits])}
    for measure in ("c_v", "c_npmi"):
        columns[measure] = notes.coherence(topics, measure).reshape(len(fits), -1).mean(axis=1)
    print(f"{len(gold)} notes: mean (lowest to highest) over {len(seeds)} seeds")
    for name, scores in columns.items():
        for method, row in zip(METHODS, scores.reshape(len(METHODS), -1), strict=True):
            print(f"{name}\t{method}\t{row.mean():.3f} ({row.min():.3f} to {row.max():.3f})")


def stability(labelled, seeds):
    pool = [text for text, name in labelled.items() if name in SPECIALTIES[:BOOK_TOPICS]]
    random, scores = np.random.default_rng(0), defaultdict(list)
    for _ in range(DRAWS):
        texts = [pool[at] for at in random.permutation(len(pool))[:BOOK_NOTES]]
        whole = Notes(texts)
        parts = [Notes([t for at, t in enumerate(texts) if at % 10 != seed]) for seed in seeds]
        for method in METHODS:
            for change, sets in (("seed", [whole] * len(seeds)), ("seed and a tenth", parts)):
                pairs = zip(sets, seeds, strict=True)
                mains = [notes.fit(method, BOOK_TOPICS, seed, whole)[1] for notes, seed in pairs]
                scores[change, method] += [adjusted_rand_score(*p) for p in combinations(mains, 2)]
    print(f"{BOOK_NOTES} notes: agreement of main topics (adjusted Rand index) between fits")
    for (change, method), found in sorted(scores.items()):
        print(f"another {change}\t{method}\t{np.mean(found):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    labelled = read_notes(arguments.notes)
    quality(labelled, range(arguments.seeds))
    stability(labelled, range(arguments.seeds))
