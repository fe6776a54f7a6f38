"""Ridge regression in dual form, whose held-out predictions need no refitting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import csc_array

from whosehand.arrays import Array
from whosehand.ngrams.vocabulary import Columns

PENALTY = 0.05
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
    """One regression for each author, of "is by this author" on the pieces."""

    inverse: Array
    """G = (K + λ/w)⁻¹, where the weights w give each author the same total."""
    coefficients: Array
    """α = GY, with pieces in rows and authors in columns."""

    @classmethod
    def fit(cls, kernel: Array, labels: Array, authors: int) -> Ridge:
        sizes = np.bincount(labels, minlength=authors)
        system = np.array(kernel, np.float32)
        system[np.diag_indices_from(system)] += PENALTY * sizes[labels] * authors / len(labels)
        factor, _ = lapack.spotrf(system.T, overwrite_a=True)
        half, _ = lapack.spotri(factor, overwrite_c=True)
        inverse = half + half.T
        inverse[np.diag_indices_from(inverse)] /= 2
        targets = np.eye(authors, dtype=np.float32)[labels] - np.float32(1 / authors)
        return cls(inverse.T, inverse @ targets)

    def without(self, rows: Array, kernel: Array) -> Array:
        """Predictions from rows of a kernel, had the pieces `rows` been left out of the fit.

        The coefficients would have been α - G[:, g] G[g, g]⁻¹ α[g].
        """
        influence = np.linalg.solve(self.inverse[np.ix_(rows, rows)], self.inverse[rows] @ kernel.T)
        predictions: Array = kernel @ self.coefficients - influence.T @ self.coefficients[rows]
        return predictions

    def held_out(self, labels: Array, groups: Array) -> Array:
        """For each piece, the predictions had its group been left out: Y - G[g, g]⁻¹ α[g]."""
        predictions = np.eye(self.coefficients.shape[1])[labels]
        order = np.argsort(groups, kind="stable")
        _, starts, sizes = np.unique(groups[order], return_index=True, return_counts=True)
        for size in np.unique(sizes):
            rows = order[starts[sizes == size, None] + np.arange(size)]
            blocks = self.inverse[rows[:, :, None], rows[:, None, :]]
            predictions[rows] -= np.linalg.solve(blocks, self.coefficients[rows])
        return predictions
