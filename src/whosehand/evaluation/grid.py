"""CNG's accuracy for many n and L, counting once for each n."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.attribute import winners
from whosehand.evaluation.splits import Split
from whosehand.features.counting import profile_of
from whosehand.parallel import run_tasks
from whosehand.results.grid import AuthorsGrid, GridCell, mark
from whosehand.scorers.cng import Cng, joined_texts

SIZES = tuple(range(1, 16))
LENGTHS = (30, 60, *range(100, 1600, 100), *range(2000, 11_000, 1000))
"""The Serbian paper's."""


def accuracy_grids(
    method: Cng,
    splits: list[Split],
    sizes: Sequence[int],
    lengths: Sequence[int],
    author_counts: Sequence[int],
) -> list[AuthorsGrid]:
    """A grid for each number of authors, the first k being both candidates and test authors."""
    methods = [replace(method, n=n, L=lengths[-1]) for n in sizes]
    task = partial(_right_answers, splits, lengths, author_counts)
    right = np.array(list(run_tasks(task, methods, "Trying n and L")))
    truth = np.concatenate([split.truth for split in splits])
    grids = []
    for column, authors in enumerate(author_counts):
        if texts := int((truth < authors).sum()):
            shares = right[:, column] / texts
            cells = [
                GridCell(n, L, share, mark(share, shares.max()))
                for n, row in zip(sizes, shares.tolist(), strict=True)
                for L, share in zip(lengths, row, strict=True)
            ]
            grids.append(AuthorsGrid(authors, texts, tuple(cells)))
    return grids


def _right_answers(
    splits: list[Split], lengths: Sequence[int], author_counts: Sequence[int], method: Cng
) -> Array:
    right = np.zeros((len(author_counts), len(lengths)), int)
    for split in splits:
        index = method.index(joined_texts(split.training))
        for text, author in zip(split.texts, split.truth.tolist(), strict=True):
            scores = -index.distances_by_length(profile_of(text, method.spec, method.L), lengths)
            for row, authors in zip(right, author_counts, strict=True):
                if author < authors:
                    row += winners(scores[:, :authors]) == author
    return right
