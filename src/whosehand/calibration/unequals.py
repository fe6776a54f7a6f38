"""Candidates of whom unequal amounts are known.

A new text by someone with one known work seldom stands out for them, and so would go to whichever
rival has most. Each candidate is therefore judged by the lead that they can be expected to have.
"""

import numpy as np

from whosehand.arrays import Array
from whosehand.trials.scores import Probes

_STRONGEST = 2
_USUAL = 0.25
"""Strengths so near to 1 are the ordinary variety, which the temperature already allows for."""
_HAIR = 1e-6


def lack_of_works(probes: Probes, authors: int) -> Array:
    """1/w for an author with w works, less the same for those who have many.

    One work may be wholly untypical, and each further one takes its share of that doubt away.
    """
    inverses = np.zeros(authors)
    inverses[probes.truth] = np.where(probes.halved, 1, 1 / probes.owned)
    lack: Array = (inverses - np.quantile(inverses[np.unique(probes.truth)], 0.25)).clip(min=0)
    return lack


def among_unequals(centred: Array, lead: Array, strengths: Array, luck: Array) -> Array:
    """Logits from centred ones, and the usual `lead` in the same unit.

    For normal scores, a share s of the lead μ gives sx - s²μ(1 - 1/K)/2. An author's s is their
    strength, or as likely that less their `luck`.
    """
    half = lead * (1 - 1 / centred.shape[1]) / 2
    shares = np.where(np.abs(strengths - 1) < _USUAL, 1, strengths.clip(max=_STRONGEST))
    hoped, feared = (np.nan_to_num(s * centred - s**2 * half) for s in (shares, shares - luck))
    logits = np.where(np.isnan(centred), np.nan, np.logaddexp(hoped, feared))
    # Nobody falls behind a lower score: they draw level, and then nobody is named.
    order = centred.argsort(axis=1)
    rising = np.maximum.accumulate(np.take_along_axis(logits, order, axis=1), axis=1)
    np.put_along_axis(logits, order, rising, axis=1)
    ordered: Array = logits + _HAIR * centred
    return ordered
