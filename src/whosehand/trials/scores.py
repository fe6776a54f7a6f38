"""Scores for known passages, each from a model that never saw the passage's work."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from whosehand.arrays import Array


@dataclass(frozen=True)
class Probes:
    """One entry for each passage."""

    truth: Array
    blocks: Array
    """What was held out with it: its work, or half of its author's only work."""
    levels: Array
    """Passages of one level have about the same length."""
    lengths: Array
    """In characters besides white space."""
    halved: Array
    """Whether the other half of its work stayed in training, which flatters its true author."""
    owned: Array
    """How many blocks its author has."""

    def selected(self, rows: Array) -> Probes:
        return Probes(*(getattr(self, entry.name)[rows] for entry in fields(self)))


@dataclass(frozen=True)
class Trials:
    probes: Probes
    scores: Array
    """Passages in rows and authors in columns, with the passage's block held out."""
    outsider_scores: Array
    """With all its author's works held out. That author's column is NaN."""

    def selected(self, rows: Array) -> Trials:
        return Trials(self.probes.selected(rows), self.scores[rows], self.outsider_scores[rows])

    def by_length(self) -> list[Trials]:
        """The trials of each level, and then whole works where they hold several of the longest."""
        levels = [
            self.selected(self.probes.levels == level) for level in np.unique(self.probes.levels)
        ]
        pooled = levels[-1]._pooled()
        long_enough = np.median(pooled.probes.lengths) >= 2 * np.median(levels[-1].probes.lengths)
        return [*levels, pooled] if long_enough else levels

    def _pooled(self) -> Trials:
        """A long text's score is the mean over its parts, so trials can be averaged alike."""
        keys = self.probes.blocks * (self.probes.truth.max() + 1) + self.probes.truth
        _, firsts, groups, sizes = np.unique(keys, True, True, True)
        shares = (groups == np.arange(len(firsts))[:, None]) / sizes[:, None]
        probes = self.probes.selected(firsts)
        probes.lengths[:] = np.bincount(groups, self.probes.lengths)
        outsider_scores = shares @ np.nan_to_num(self.outsider_scores)
        outsider_scores[np.arange(len(firsts)), probes.truth] = np.nan
        return Trials(probes, shares @ self.scores, outsider_scores)


def at_lengths(values: Array | Sequence[float], tried: Array, lengths: Array) -> Array:
    """From values learned at the ascending lengths `tried`, linearly in the log of the length."""
    between: Array = np.interp(np.log(np.maximum(lengths, 1)), np.log(tried), values)
    return between


def nearest(rungs: Array, lengths: Array) -> Array:
    """For each length, the index of the ascending rung that is nearest by ratio."""
    steps: Array = np.sqrt(rungs[1:] * rungs[:-1].astype(float)).searchsorted(lengths)
    return steps
