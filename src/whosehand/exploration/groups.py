"""Cutting a dendrogram into groups, and comparing groups with labels."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import comb

import numpy as np

from whosehand.arrays import Array
from whosehand.results.exploration import Agreement, Tree

_MOST_TRIED = 200


class Cuts:
    """In the dendrogram's order every group is a run, so running sums serve all the cuts."""

    def __init__(self, tree: Tree, distances: Array) -> None:
        self._tree, self._order = tree, np.array(tree.leaves())
        self._sizes = [1] * tree.texts
        for fork in tree.forks:
            self._sizes.append(sum(self._sizes[child] for child in fork.children))
        self._sums = distances[np.ix_(self._order, self._order)]
        self._sums.cumsum(axis=1, out=self._sums)

    def labels(self, groups: int) -> Array:
        """Each text's group, counting from 1."""
        labels = np.empty(len(self._order), int)
        labels[self._order] = np.arange(1, groups + 1).repeat(self._runs(groups))
        return labels

    def silhouette(self, groups: int) -> float:
        """The mean of (b - a) / max(a, b), and 0 for a text alone (Rousseeuw 1987)."""
        if groups == 1:
            return 0.0
        sizes = self._runs(groups)
        totals = np.diff(self._sums[:, sizes.cumsum() - 1], axis=1, prepend=0)
        own = np.arange(len(totals)), np.arange(groups).repeat(sizes)
        fellows = sizes.repeat(sizes) - 1
        within = totals[own] / np.maximum(fellows, 1)
        totals[own] = np.inf
        between = (totals / sizes).min(axis=1)
        widths = (between - within) / np.maximum(np.maximum(between, within), 1e-300)
        return float(np.where(fellows > 0, widths, 0).mean())

    def clearest(self) -> int:
        """The number of groups with the best silhouette."""
        return max(range(2, min(self._tree.texts, _MOST_TRIED + 1)), key=self.silhouette)

    def _runs(self, groups: int) -> Array:
        tops = self._tree.leaves(lowest=self._tree.root + 2 - groups)
        return np.array([self._sizes[node] for node in tops])


def agreement(authors: Sequence[str | None], nearest: Array, cuts: Cuts) -> Agreement | None:
    """None unless there are two authors, and one of them has two texts."""
    sizes = Counter(filter(None, authors))
    paired = [text for text, author in enumerate(authors) if author and sizes[author] > 1]
    if len(sizes) < 2 or not paired:
        return None
    return Agreement(
        len(sizes),
        adjusted_rand_index(authors, cuts.labels(len(sizes)).tolist()),
        sum(authors[nearest[text]] == authors[text] for text in paired) / len(paired),
    )


def adjusted_rand_index(authors: Sequence[str | None], groups: Sequence[int]) -> float:
    """Over the labelled texts (Hubert and Arabie 1985). Here, since scikit-learn loads slowly."""
    cells = [(author, group) for author, group in zip(authors, groups, strict=True) if author]
    by_author, by_group = map(_pairs, zip(*cells, strict=True))
    expected = by_author * by_group / comb(len(cells), 2)
    return (_pairs(cells) - expected) / ((by_author + by_group) / 2 - expected)


def _pairs(labels: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(labels).values())
