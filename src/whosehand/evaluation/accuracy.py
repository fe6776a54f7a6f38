"""Figures for predicted against true authors, both as numbers. A prediction of -1 is no answer."""

from collections import Counter
from math import sqrt

import numpy as np

from whosehand.arrays import Array
from whosehand.results.evaluation import NO_ANSWER, ReliabilityBin

_Z = 1.959964  # for 95%
_MOST_WITH_ZEROS = 100


def wilson_interval(right: int, total: int) -> tuple[float, float]:
    centre = (right + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def macro_f1(truth: Array, predicted: Array, among: Array | None = None) -> float:
    """The mean F1 of the authors `among`; by default, of those who are true or predicted."""
    among = np.union1d(truth, predicted) if among is None else among
    among = among[among >= 0]
    right, true, claimed = (
        np.bincount(labels[labels >= 0], minlength=among.max() + 1)[among]
        for labels in (truth[truth == predicted], truth, predicted)
    )
    return float(np.mean(2 * right / np.maximum(true + claimed, 1)))


def confusion(truth: Array, predicted: Array, authors: list[str]) -> dict[str, dict[str, int]]:
    names = [*authors, NO_ANSWER]
    columns = names if (predicted < 0).any() else authors
    zeros = dict.fromkeys(columns if len(authors) <= _MOST_WITH_ZEROS else [], 0)
    matrix = {authors[label]: dict(zeros) for label in np.unique(truth)}
    pairs = Counter(zip(truth.tolist(), predicted.tolist(), strict=True))
    for (true, answer), number in pairs.items():
        matrix[names[true]][names[answer]] = number
    return matrix


def reliability(claimed: Array, right: Array) -> tuple[ReliabilityBin, ...]:
    """Claims in ten bins of equal width, beside how often they held. NaN is no claim."""
    bins = np.minimum(np.floor(claimed * 10), 9)
    members = [bins == number for number in range(10)]
    return tuple(
        ReliabilityBin(float(claimed[m].mean()), float(right[m].mean()), int(m.sum()))
        for m in members
        if m.any()
    )
