"""How far a text's own common words part at a cut.

Scores show only what sets the known writers apart, and with two of them that is one direction, on
which a stranger can lie anywhere. The words need no samples, but move with the subject too.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from whosehand.arrays import Array, count_keys
from whosehand.distances.separation import centred_likeness, contrast, separation
from whosehand.features.folding import Folding
from whosehand.features.letters import are_unspaced
from whosehand.features.tokens import flattened

Trio = tuple[int, int, int]

_WORDS = 1000
_DAMPING = 3


class Likeness:
    """Of each two blocks' words. A trio is the start, the cut and the end of a stretch."""

    def __init__(self, blocks: Sequence[str]) -> None:
        profiles = _profiles(blocks) if blocks else np.zeros((0, 0))
        self.table = profiles @ profiles.T
        self._shifts: dict[Trio, float] = {}

    @cached_property
    def main_direction(self) -> Array:
        """The first principal component, as a column."""
        return np.linalg.eigh(self.table)[1][:, -1:]

    def shift(self, trio: Trio) -> float:
        """The standard errors by which blocks are more alike on one side than across the cut."""
        if trio not in self._shifts:
            start, cut, end = trio
            self._shifts[trio] = separation(self.table[start:end, start:end], cut - start)
        return self._shifts[trio]

    def leanings(self, trio: Trio) -> Array:
        """For each block, how much more it is like the others before the cut than after it."""
        start, cut, end = trio
        pairs = centred_likeness(self.table[start:end, start:end])
        series: Array = pairs @ contrast(cut - start, end - start)
        return series


def _profiles(blocks: Sequence[str]) -> Array:
    """A row of unit length for each block: standardised root frequencies of widespread words."""
    unspaced = are_unspaced(blocks)
    text = Folding(unspaced).spelled([flattened(block, unspaced) for block in blocks])
    sizes = text.lengths(text.starts)
    rows = np.arange(len(blocks)).repeat(sizes)
    cells, repeats = count_keys(text.tokens.symbols.astype(np.int64) * len(blocks) + rows)
    words, rows = np.divmod(cells, len(blocks))
    spread = np.bincount(words)
    kept = np.argsort(-spread, kind="stable")[: min(_WORDS, (spread > 1).sum())]
    columns = np.full(len(spread), len(kept))
    columns[kept] = np.arange(len(kept))
    counts = np.zeros((len(blocks), len(kept) + 1))
    counts[rows, columns[words]] = repeats
    counts, sizes = counts[:, :-1], np.maximum(sizes, 1)[:, None]
    # Names and subject words crowd into fewer blocks than chance would put them in.
    expected = -np.expm1(-sizes * counts.sum(axis=0) / sizes.sum()).sum(axis=0)
    evenness = np.minimum(spread[kept] / expected, 1)
    roots = np.sqrt(counts / sizes)
    profiles = (roots - roots.mean(axis=0)) / (roots.std(axis=0) + 1e-9) * evenness**_DAMPING
    units: Array = profiles / (np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-9)
    return units
