"""Where the lead passes from one author to another by more than the scores wander anyway."""

from itertools import pairwise
from math import ceil

import numpy as np

from whosehand.arrays import Array, run_bounds

PENALTY = 3
"""The lead that must pay for a change: in deviations of the noise, over whole windows."""
_MAD_TO_DEVIATION = 1.4826


def changes(scores: Array, overlap: float) -> list[int]:
    """The first window after each change.

    `scores` has a row for each window and a column for each author, and `overlap` is the number
    of steps in a window.
    """
    if len(scores) < 2:
        return []
    overlap = max(overlap, 1)
    scores = scores - scores.mean(axis=1, keepdims=True)
    lag = min(ceil(overlap), len(scores) - 1)
    noise = _deviation(scores[lag:] - scores[:-lag])
    # Changes inflate that measure, so it is taken again between the changes that may be there.
    rough = _leaders(scores, PENALTY * overlap * noise / 3)
    runs = [scores[a + lag // 2 : b - lag // 2] for a, b in pairwise(run_bounds(rough))]
    within = [(run - run.mean(axis=0)) for run in runs if len(run) > lag]
    if sum(map(len, within)) > len(scores) / 2:
        noise = min(noise, 2**0.5 * _deviation(np.concatenate(within)))
    leaders = _leaders(scores, PENALTY * overlap * noise)
    bounds: list[int] = run_bounds(leaders).tolist()
    holders = leaders[bounds[:-1]]
    for place, (before, after) in enumerate(pairwise(holders), 1):
        both = scores[bounds[place - 1] : bounds[place + 1]]
        bounds[place] = bounds[place - 1] + _steepest_drop(both[:, before] - both[:, after])
    return bounds[1:-1]


def _deviation(differences: Array) -> float:
    """Robustly, and allowing for the mean over the authors having been taken out."""
    authors = differences.shape[1]
    return float(
        _MAD_TO_DEVIATION * np.median(np.abs(differences)) * (authors / (authors - 1)) ** 0.5
    )


def _leaders(scores: Array, penalty: float) -> Array:
    """An author for each window, with the highest total score less `penalty` for each change."""
    totals = np.zeros(scores.shape[1])
    steps = []
    for row in scores:
        best = totals.argmax()
        steps.append((best, totals < totals[best] - penalty))
        totals = np.maximum(totals, totals[best] - penalty) + row
    leaders = [totals.argmax()]
    for best, is_change in steps[:0:-1]:
        leaders.append(best if is_change[leaders[-1]] else leaders[-1])
    return np.array(leaders[::-1])


def _steepest_drop(margins: Array) -> int:
    """The split that best fits two levels.

    The margin crosses zero too early or too late when one author leads by more than the other.
    """
    sizes = np.arange(1, len(margins))
    excess = (margins - margins.mean()).cumsum()[:-1]
    return int((excess / np.sqrt(sizes * sizes[::-1])).argmax()) + 1
