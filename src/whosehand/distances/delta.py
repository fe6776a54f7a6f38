"""The Delta family: distances between rows of z-scored frequencies, commonest feature first.

Each function gives one term for each feature, and the distance is their sum.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from whosehand.arrays import Array


def _burrows(q: Array, known: Array) -> Array:
    """Mean of |q - a| (Burrows 2002)."""
    terms: Array = np.abs(known - q) / len(q)
    return terms


def _eder(q: Array, known: Array) -> Array:
    """Sum of |q - a|, weighted by rank (Eder, Rybicki and Kestemont 2016)."""
    terms: Array = np.abs(known - q) * eder_weights(len(q))
    return terms


def eder_weights(L: int) -> Array:
    """(L - i + 2) / L for the ith feature, as in stylo's dist.eder."""
    return np.arange(L + 1, 1, -1) / L


def _cosine(q: Array, known: Array) -> Array:
    """1 - cos(q, a), which is half of |q - a|² for unit vectors (Smith and Aldridge 2011)."""
    terms: Array = np.square(_unit(known) - _unit(q)) / 2
    return terms


def _unit(rows: Array) -> Array:
    unit: Array = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-300)
    return unit


DELTA_TERMS: dict[str, Callable[[Array, Array], Array]] = {
    "cosine": _cosine,
    "burrows": _burrows,
    "eder": _eder,
}


def delta_distances(questioned: Array, known: Array, distance: str) -> Array:
    """From each row of `questioned` to each row of `known`."""
    distances = np.empty((len(questioned), len(known)))
    for row, q in zip(distances, questioned, strict=True):
        DELTA_TERMS[distance](q, known).sum(axis=1, out=row)
    return distances


def deltas_by_length(questioned: Array, known: Array, distance: str, lengths: Array) -> Array:
    """`delta_distances` on the first L columns for each of the rising `lengths`, in one pass."""
    blocks = [slice(*bounds) for bounds in pairwise([0, *lengths.tolist()])]
    if distance == "cosine":
        products = np.cumsum([questioned[:, b] @ known[:, b].T for b in blocks], axis=0)
        q, a = (np.square(rows).cumsum(axis=1)[:, lengths - 1].T for rows in (questioned, known))
        norms: Array = np.sqrt(q[:, :, None] * a[:, None])
        cosines: Array = products / np.maximum(norms, 1e-300)
        return 1 - cosines
    distances = np.empty((len(lengths), len(questioned), len(known)))
    for row, q in enumerate(questioned):
        sums = np.abs(known - q).cumsum(axis=1)
        # Summing the running sums counts the ith term L - i + 1 times.
        totals = sums + sums.cumsum(axis=1) if distance == "eder" else sums
        distances[:, row] = (totals[:, lengths - 1] / lengths).T
    return distances


def scaling(table: Array) -> tuple[Array, Array]:
    """The means and sample deviations of the columns. A constant column scales to zero."""
    deviations = table.std(axis=0, ddof=1)
    return table.mean(axis=0), np.where(deviations > 1e-15, deviations, np.inf)
