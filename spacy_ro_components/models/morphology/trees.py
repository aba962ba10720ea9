"""The best dependency tree for a table of arc scores."""

import numpy as np


def best_tree(scores: np.ndarray) -> np.ndarray:
    """From (dependents, heads) scores to each word's head. The one root is its own head.

    The root is the word that most wants to be; the rest is Chu, Liu and Edmonds's algorithm.
    """
    scores = scores.copy()
    root = scores.diagonal().argmax()
    np.fill_diagonal(scores, -np.inf)
    scores[root] = -np.inf
    scores[root, root] = 0
    return _spanning_tree(scores)


def _spanning_tree(scores: np.ndarray) -> np.ndarray:
    heads = scores.argmax(axis=1)
    cycle = _find_cycle(heads.tolist())
    if not cycle:
        return heads
    # The cycle becomes one last node, which pays for the arc that it gives up.
    others = np.delete(np.arange(len(heads)), cycle)
    leaving = scores[cycle][:, others] - scores[cycle, heads[cycle]][:, None]
    entering = scores[others][:, cycle]
    merged = np.full((len(others) + 1, len(others) + 1), -np.inf)
    merged[:-1, :-1] = scores[others][:, others]
    merged[:-1, -1] = entering.max(axis=1)
    merged[-1, :-1] = leaving.max(axis=0)
    found = _spanning_tree(merged)
    inside = np.array(cycle)[entering.argmax(axis=1)]
    heads[others] = np.where(found[:-1] == len(others), inside, np.append(others, 0)[found[:-1]])
    heads[cycle[leaving[:, found[-1]].argmax()]] = others[found[-1]]
    return heads


def _find_cycle(heads: list[int]) -> list[int]:
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        word = start
        while reached_from[word] < 0:
            reached_from[word], word = start, heads[word]
        if reached_from[word] == start and heads[word] != word:
            cycle = [word]
            while (word := heads[word]) != cycle[0]:
                cycle.append(word)
            return cycle
    return []
