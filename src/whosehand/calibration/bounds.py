"""How far likelihood ratios may go: empirical lower and upper bounds (Vergeer et al. 2016)."""

import numpy as np

from whosehand.arrays import Array

_STEP = 0.01


def empirical_bounds(
    log10_lrs: Array, same: Array, independent: tuple[float, float] | None = None
) -> tuple[float, float]:
    """The log10 ratios between which acting on them beats ignoring them.

    One misleading trial of each kind is added first, so n trials never support more than n + 1.

    Args:
        independent: How many independent same-author and different-author trials these are worth,
            if several come from one work or one writer.
    """
    true, false = np.sort(log10_lrs[same]), np.sort(log10_lrs[~same])
    trues, falses = independent or (len(true), len(false))
    lowest = min(max(log10_lrs.min(), -np.log10(trues + 1)), 0)
    highest = min(log10_lrs.max(), np.log10(falses + 1))
    levels = np.arange(lowest // _STEP, max(highest // _STEP + 1, 0) + 1) * _STEP
    missed = (true.searchsorted(levels, "right") / len(true) * trues + 1) / (trues + 1)
    alarms = ((1 - false.searchsorted(levels, "right") / len(false)) * falses + 1) / (falses + 1)
    # Expected losses when a false alarm costs `stakes` misses, with and without the ratios.
    stakes = 10**levels
    harmful = missed + stakes * alarms > np.minimum(stakes, 1)
    lower = np.max(levels[harmful & (levels <= 0)] + _STEP, initial=levels[0])
    upper = np.min(levels[harmful & (levels >= 0)] - _STEP, initial=levels[-1])
    return round(min(float(lower), 0.0), 2), round(max(float(upper), 0.0), 2)
