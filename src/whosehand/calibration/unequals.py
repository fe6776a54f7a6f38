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
_HAIR, _FAINTEST = 1e-6, -80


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
    if (shares == 1).all() and not luck.any():
        return centred
    hoped, feared = (np.nan_to_num(s * centred - s**2 * half) for s in (shares, shares - luck))
    logits = np.where(np.isnan(centred), np.nan, np.logaddexp(hoped, feared))
    ordered: Array = _in_order_of(centred, logits) + _HAIR * centred
    return ordered


def _in_order_of(scores: Array, logits: Array) -> Array:
    """Nobody passes a higher score. The best keeps their share, and the rest pool theirs."""
    order = np.nan_to_num(scores, nan=-np.inf).argsort(axis=1)
    rising = np.take_along_axis(np.nan_to_num(logits, nan=-np.inf), order, axis=1)
    best = rising[:, -1:]
    odds = np.exp((rising[:, :-1] - best).clip(_FAINTEST, 0))
    lifted = np.maximum.accumulate(odds, axis=1)
    lifted *= odds.sum(axis=1, keepdims=True) / lifted.sum(axis=1, keepdims=True)
    found = np.empty(logits.shape)
    np.put_along_axis(found, order, np.c_[best + np.log(lifted), best], axis=1)
    return found
