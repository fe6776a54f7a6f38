"""Ridge regression in dual form, whose held-out predictions need no refitting."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from whosehand.arrays import Array

PENALTY = 0.02
_PRIOR_PIECES = 5
"""With few pieces by others, an author's variance leans on that of all authors."""
_SAMPLED_PIECES = 700
_BLOCK = 96


@dataclass(frozen=True)
class Ridge:
    """One regression for each author, of "is by this author" on the pieces.

    An author's score is in standard deviations above their score for others' held-out pieces.
    Without that, an author with much known text would win every doubtful case.
    """

    inverse: Array
    """G = (K + λ/w)⁻¹, where the weights w give each author the same total."""
    coefficients: Array
    """α = GY, with pieces in rows and authors in columns."""
    others: Array
    """For each piece and author, whether the piece is by someone else."""
    block_inverses: Any
    """G[h, h]⁻¹ for each block h, along a sparse diagonal."""
    held_out: Array
    """Each piece's predictions, had its block been left out: Y - G[h, h]⁻¹ α[h]."""

    @classmethod
    def fit(cls, kernel: Array, labels: Array, blocks: Array) -> Ridge:
        sizes = np.bincount(labels)
        inverse = inverse_of(kernel, PENALTY * sizes[labels] / sizes.mean())
        own = np.eye(len(sizes), dtype=bool)[labels]
        targets = own - np.float32(1 / len(sizes))
        coefficients = inverse @ targets
        block_inverses = _block_inverses(inverse, blocks)
        return cls(
            inverse, coefficients, ~own, block_inverses, targets - block_inverses @ coefficients
        )

    def standardised(self) -> tuple[Array, Array]:
        """The coefficients and offsets that give scores."""
        means, deviations = _moments(self.held_out, self.others)
        return self.coefficients / deviations, -(means / deviations).astype(float)

    def scores_without(self, kernel: Array, own: Array, groups: Array) -> Array:
        """Scores from rows of a kernel, each without the pieces whose group is its `own`."""
        scores = np.empty((len(kernel), self.coefficients.shape[1]))
        for group in np.unique(own):
            scores[own == group] = self.without(
                (groups == group).nonzero()[0], kernel[own == group]
            )
        return scores

    def without(self, rows: Array, kernel: Array) -> Array:
        """Scores from rows of a kernel, had the pieces g = `rows` been left out of the fit.

        The coefficients would have been α - G[:, g] G[g, g]⁻¹ α[g]. That also moves the held-out
        predictions that standardise the scores, here to first order and for a sample of pieces.
        """
        residuals = np.linalg.solve(self.inverse[np.ix_(rows, rows)], self.coefficients[rows])
        moved = np.linalg.multi_dot([kernel, self.inverse[rows].T, residuals])
        predictions = kernel @ self.coefficients - moved
        stride, influence, held_out, others = self._sample
        remaining = others.copy()
        remaining[rows[rows % stride == 0] // stride] = 0
        means, deviations = _moments(held_out + np.dot(influence[rows].T, residuals), remaining)
        scores: Array = (predictions - means) / deviations
        return scores

    @cached_property
    def _sample(self) -> tuple[int, Array, Array, Array]:
        """Every so many pieces: how each piece moves them, and their `held_out` and `others`."""
        stride = len(self.inverse) // _SAMPLED_PIECES + 1
        influence = np.ascontiguousarray((self.block_inverses[::stride] @ self.inverse).T)
        return stride, influence, self.held_out[::stride].copy(), self.others[::stride].astype("f4")


def _moments(predictions: Array, counted: Array) -> tuple[Array, Array]:
    """Each column's mean and deviation over the `counted` entries."""
    ones = np.ones(len(counted), np.float32)
    sizes, kept = np.maximum(ones @ counted, 1), predictions * counted
    means = ones @ kept / sizes
    variances = np.maximum(ones @ np.square(kept) / sizes - means**2, 0)
    trust = sizes / (sizes + _PRIOR_PIECES)
    return means, np.sqrt(trust * variances + (1 - trust) * variances.mean() + 1e-5)


def inverse_of(kernel: Array, penalties: Array) -> Array:
    """By blocks: the Cholesky factor L, and then Takahashi's recurrence from the last one back.

    SciPy's routines take as long, and hold the interpreter lock throughout.
    """
    table = np.array(kernel, np.float32, order="C")
    table[np.diag_indices_from(table)] += penalties
    spans = [(start, start + _BLOCK) for start in range(0, len(table), _BLOCK)]
    for start, end in spans:  # L, with its diagonal blocks inverted
        column = table[start:, start:end]
        column -= table[start:, :start] @ table[start:end, :start].T
        column[:_BLOCK] = np.linalg.inv(np.linalg.cholesky(column[:_BLOCK]))
        column[_BLOCK:] = column[_BLOCK:] @ column[:_BLOCK].T
    for start, end in reversed(spans):
        corner, below = table[start:end, start:end], table[end:, start:end]
        steps = -below @ corner
        below[:] = table[end:, end:] @ steps
        table[start:end, end:] = below.T
        corner[:] = corner.T @ corner + steps.T @ below
        corner[:] = (corner + corner.T) / 2
    return table


def _block_inverses(inverse: Array, blocks: Array) -> Any:
    order = np.argsort(blocks, kind="stable")
    _, starts, sizes = np.unique(blocks[order], return_index=True, return_counts=True)
    entries = []
    for size in np.unique(sizes):
        members = order[starts[sizes == size, None] + np.arange(size)]
        rows, columns = np.broadcast_arrays(members[:, :, None], members[:, None, :])
        entries.append(
            (np.linalg.inv(inverse[rows, columns]).ravel(), rows.ravel(), columns.ravel())
        )
    values, rows, columns = map(np.concatenate, zip(*entries, strict=True))
    return csr_array((values, (rows, columns)), inverse.shape)
