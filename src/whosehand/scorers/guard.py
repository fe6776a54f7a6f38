"""A limit on what other scores may add to one that is trusted, so that they carry no verdict."""

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array


@dataclass(frozen=True)
class Guard:
    """Scores are in standard deviations."""

    reach: float
    """An addition well within this counts in full, and one well beyond it for nothing."""
    growth: float
    """Of the reach, with the trusted score."""
    gain: float
    slack: float
    """The best author leads by at most `slack`, and `gain` times their trusted lead."""

    def applied(self, trusted: Array, full: Array) -> Array:
        """Columns of NaN, for authors who were held out, stay so."""
        trusted = np.where(np.isnan(full), np.nan, np.nan_to_num(trusted))
        extra = full - trusted
        reach = self.reach + self.growth * np.maximum(trusted, 0)
        scores: Array = trusted + extra / (1 + np.square(np.square(extra / reach)))
        best = np.nan_to_num(scores, nan=-np.inf).argmax(axis=1)
        allowed = self.slack + self.gain * np.maximum(_leads(trusted, best), 0)
        scores[np.arange(len(best)), best] -= np.fmax(_leads(scores, best) - allowed, 0)
        return scores


def _leads(scores: Array, authors: Array) -> Array:
    """Of an author in each row over the best of the others; NaN if there is no other."""
    rows, others = np.arange(len(scores)), scores.copy()
    others[rows, authors] = np.nan
    leads: Array = scores[rows, authors] - np.fmax.reduce(others, axis=1)
    return leads
