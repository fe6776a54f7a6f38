"""The Delta family: distances between rows of z-scored frequencies, commonest feature first.

Each function gives one term for each feature, and the distance is their sum.
"""

from collections.abc import Callable

import numpy as np

from whosehand.arrays import Array


def _burrows(q: Array, known: Array) -> Array:
    """Mean of |q - a| (Burrows 2002)."""
    terms: Array = np.abs(known - q) / len(q)
    return terms


def _eder(q: Array, known: Array) -> Array:
    """Burrows's terms, the ith of L weighted by (L - i + 1) / L (Eder, Rybicki, Kestemont 2016)."""
    terms: Array = _burrows(q, known) * np.linspace(1, 1 / len(q), len(q))
    return terms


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


def scaling(table: Array) -> tuple[Array, Array]:
    """The means and sample deviations of the columns. A constant column scales to zero."""
    deviations = table.std(axis=0, ddof=1)
    return table.mean(axis=0), np.where(deviations > 1e-15, deviations, np.inf)
