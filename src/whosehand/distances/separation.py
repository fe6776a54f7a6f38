"""Whether two groups differ, from a table of how alike each two of their members are."""

import numpy as np

from whosehand.arrays import Array


def centred_likeness(table: Array) -> Array:
    """Less each member's likeness to itself, and to members in general. It needs three."""
    others = 1 - np.eye(count := len(table))
    usual = (table * others).sum(axis=1) / (count - 2)
    centred: Array = (table - usual - usual[:, None] + usual.sum() / (count - 1)) * others
    return centred


def contrast(first: int, count: int) -> Array:
    """Weights that give the mean of the first members less that of the rest."""
    return np.where(np.arange(count) < first, 1 / first, -1 / (count - first))


def separation(table: Array, first: int) -> float:
    """The standard errors by which members are more alike within the two groups than across."""
    pairs, sides = centred_likeness(table), contrast(first, len(table))
    variance = 2 * np.square(pairs).mean() * ((sides @ sides) ** 2 - (sides**4).sum())
    return float(sides @ pairs @ sides / (variance**0.5 + 1e-9))
