"""A limit on what other scores may add to one that is trusted, so that they carry no verdict."""

from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array
from whosehand.trials.scores import Probes


@dataclass(frozen=True)
class Guard:
    """The others may choose among close authors, but move no score far. In standard deviations."""

    reach: float
    """An addition well within this counts in full, and one well beyond it for nothing."""
    growth: float
    """Of the reach, with the author's trusted score."""
    gain: float
    """No score moves by more than this share of the trusted score, besides any allowance."""
    spacing: float
    """The share of their distance behind the best author that those who gave way to them keep."""
    allowance: float = 0
    """What may be added besides, for an author whom the others favour no more than is usual."""
    ordinary: Array | None = None
    """For each author, from 0 to 1, how far that is so."""

    def fitted(self, trusted: Array, full: Array, probes: Probes) -> Guard:
        """From held-out scores. A trait shows as an unusual addition to the true author's."""
        rows = np.flatnonzero(probes.levels >= probes.levels.max() - 1)
        truth, authors = probes.truth[rows], full.shape[1]
        extra, tried = (full - trusted)[rows, truth], np.bincount(truth, minlength=authors)
        sums = np.bincount(truth, np.square(extra - np.median(extra)), authors)
        squares = sums / np.maximum(tried, 1)
        usual = float(np.median(squares[tried > 0]))
        excess = (squares - usual).clip(min=0)
        return replace(self, ordinary=(tried > 0) / (1 + np.square(excess)))

    def applied(self, trusted: Array, full: Array) -> Array:
        """Columns of NaN, for authors who were held out, stay so."""
        trusted = np.where(np.isnan(full), np.nan, np.nan_to_num(trusted))
        support, extra = np.maximum(trusted, 0), full - trusted
        stretch = extra / (self.reach + self.growth * support)
        # What lifts one author beyond reach is no style, and has blurred the others' scores too.
        stretch = np.fmax(np.abs(stretch), np.fmax.reduce(stretch, axis=1)[:, None])
        extra /= 1 + np.square(np.square(stretch))
        room = self.gain * support
        allowed = 0 if self.ordinary is None else self.allowance * self.ordinary
        ranking, limited = trusted + extra, trusted + extra.clip(-room, room + allowed)
        # The best author is not raised past the others: they are lowered.
        best = np.arange(len(full)), np.nan_to_num(ranking, nan=-np.inf).argmax(axis=1)
        ceiling = limited[best][:, None] - self.spacing * (ranking[best][:, None] - ranking)
        scores: Array = np.minimum(limited, ceiling)
        return scores
