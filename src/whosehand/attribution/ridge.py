"""Ridge regression in dual form, whose held-out predictions need no refitting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import csc_array

from whosehand.arrays import Array
from whosehand.ngrams.vocabulary import Columns

PENALTY = 0.02
_PRIOR_PIECES = 5
"""With few pieces by others, an author's variance leans on that of all authors."""
_DENSE_SHARE = 1 / 20
"""An n-gram in more of the pieces than this is faster to multiply as a dense column."""
_DENSE_COLUMNS = 2048


def sparse(table: Columns, shape: tuple[int, int]) -> Any:
    """As a SciPy array. The table's labels are its columns' places."""
    sizes = np.zeros(shape[1] + 1, np.int32)
    sizes[table.labels + 1] = table.sizes
    return csc_array(
        (table.values, table.rows.astype(np.int32), sizes.cumsum(dtype=np.int32)), shape
    )


def products(known: Any, probes: Any) -> Array:
    """The inner products of the rows of `known`, and then of `probes`, with those of `known`."""
    pieces = known.shape[0]
    dense = np.diff(known.indptr) > pieces * _DENSE_SHARE
    rare = (~dense).nonzero()[0]
    result = np.empty((pieces + probes.shape[0], pieces), np.float32)
    by_ngram = known[:, rare].T
    (by_ngram.T.tocsr() @ by_ngram).toarray(out=result[:pieces])
    (probes[:, rare].tocsr() @ by_ngram).toarray(out=result[pieces:])
    common = dense.nonzero()[0]
    for start in range(0, len(common), _DENSE_COLUMNS):
        columns = common[start : start + _DENSE_COLUMNS]
        block = known[:, columns].toarray()
        result[:pieces] += block @ block.T
        result[pieces:] += probes[:, columns].toarray() @ block.T
    return result


@dataclass(frozen=True)
class Ridge:
    """One regression for each author, of "is by this author" on the pieces.

    An author's score is in standard deviations above their score for others' held-out pieces.
    Without that, an author with much known text would win every doubtful case.
    """

    inverse: Array
    """G = (K + λ/w)⁻¹, where the weights w give each author the same total."""
    coefficients: Array
    """α = GY, scaled, with pieces in rows and authors in columns."""
    offsets: Array

    @classmethod
    def fit(cls, kernel: Array, labels: Array, blocks: Array) -> Ridge:
        sizes = np.bincount(labels)
        inverse = _inverse(kernel, PENALTY * sizes[labels] / sizes.mean())
        own = np.eye(len(sizes), dtype=bool)[labels]
        targets = own - np.float32(1 / len(sizes))
        coefficients = inverse @ targets
        held_out = targets - _residuals(inverse, coefficients, blocks)
        means, variances = held_out.mean(axis=0, where=~own), held_out.var(axis=0, where=~own)
        trust = 1 / (1 + _PRIOR_PIECES / (len(labels) - sizes))
        deviations = np.sqrt(trust * variances + (1 - trust) * variances.mean()) + 1e-3
        scaled = (coefficients / deviations).astype(np.float32)
        return cls(inverse, scaled, -means / deviations)

    def without(self, rows: Array, kernel: Array) -> Array:
        """Scores from rows of a kernel, had the pieces `rows` been left out of the fit.

        The coefficients would have been α - G[:, g] G[g, g]⁻¹ α[g].
        """
        influence = np.linalg.solve(self.inverse[np.ix_(rows, rows)], self.inverse[rows] @ kernel.T)
        scores: Array = kernel @ self.coefficients - influence.T @ self.coefficients[rows]
        scores += self.offsets
        return scores


def _inverse(kernel: Array, penalties: Array) -> Array:
    system = np.array(kernel, np.float32)
    system[np.diag_indices_from(system)] += penalties
    factor, _ = lapack.spotrf(system.T, overwrite_a=True)
    half, _ = lapack.spotri(factor, overwrite_c=True)
    inverse: Array = np.add(half, half.T, order="C")
    inverse[np.diag_indices_from(inverse)] /= 2
    return inverse


def _residuals(inverse: Array, coefficients: Array, blocks: Array) -> Array:
    """Targets less the predictions made without each piece's block: G[g, g]⁻¹ α[g]."""
    residuals = np.empty(coefficients.shape)
    order = np.argsort(blocks, kind="stable")
    _, starts, sizes = np.unique(blocks[order], return_index=True, return_counts=True)
    for size in np.unique(sizes):
        rows = order[starts[sizes == size, None] + np.arange(size)]
        within = inverse[rows[:, :, None], rows[:, None, :]]
        residuals[rows] = np.linalg.solve(within, coefficients[rows])
    return residuals
