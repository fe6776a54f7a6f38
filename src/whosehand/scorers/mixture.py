"""Weights for several scores of the same texts, which depend on the text's length."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from whosehand.arrays import Array
from whosehand.trials.scores import Probes, at_lengths

_PRIOR_LENGTHS = np.array([100, 3000])
_SHRINKAGE = 0.3
"""Added to each score's variance, since scores that are much alike give unsteady weights."""


@dataclass(frozen=True)
class Prior:
    """Each score's share in other corpora, for a sentence and for a page."""

    short: Sequence[float]
    long: Sequence[float]
    weight: float
    """Against the corpus's own trials, whose works share more subjects than a new text will."""

    def shares(self, lengths: Array) -> Array:
        ends = zip(self.short, self.long, strict=True)
        return np.transpose([at_lengths(pair, _PRIOR_LENGTHS, lengths) for pair in ends])


@dataclass(frozen=True)
class Mixture:
    """The mixed score is in standard deviations above that of other people's held-out texts."""

    lengths: Array
    weights: Array
    """A row for each length and a column for each score, as has `centres`."""
    centres: Array

    @classmethod
    def learned_from(cls, tables: Array, probes: Probes, prior: Prior | None = None) -> Mixture:
        """From a table of held-out scores for each of the scores to be mixed."""
        rows = []
        for level in np.unique(probes.levels):
            chosen = probes.levels == level
            length = max(float(np.median(probes.lengths[chosen])), 1)
            scores = tables[:, chosen]
            is_own = np.arange(tables.shape[2]) == probes.truth[chosen, None]
            others = scores[:, ~is_own]
            centres, deviations = others.mean(axis=1), others.std(axis=1)
            # A score that never varies says nothing.
            scales = np.divide(1, deviations, np.zeros(len(scores)), where=deviations > 1e-9)
            shares = _discriminant(scores * scales[:, None, None], is_own)
            if prior:
                shares += prior.weight * (prior.shares(np.array([length]))[0] - shares)
            weights = shares * scales
            spread = (weights[:, None] * others).sum(axis=0).std()
            rows.append((length, weights / max(spread, 0.1), centres))
        return cls(*map(np.array, zip(*sorted(rows, key=lambda row: row[0]), strict=True)))

    def mixed(self, tables: Array, lengths: Array) -> Array:
        """A score that is NaN counts as average, unless all are."""
        weights, centres = self._at(self.weights, lengths), self._at(self.centres, lengths)
        mixed = np.zeros(tables.shape[1:])
        for table, weight, centre in zip(tables, weights, centres, strict=True):
            mixed += np.nan_to_num((table - centre[:, None]) * weight[:, None], copy=False)
        mixed[np.isnan(tables).all(axis=0)] = np.nan
        return mixed

    def weights_at(self, length: int) -> list[float]:
        return [float(weight) for (weight,) in self._at(self.weights, np.array([length]))]

    def _at(self, table: Array, lengths: Array) -> list[Array]:
        return [at_lengths(column, self.lengths, lengths) for column in table.T]


def _discriminant(scores: Array, is_own: Array) -> Array:
    """Fisher's weights for telling the true author from the rest, none negative, summing to 1."""
    centred = scores - scores.mean(axis=2, keepdims=True)
    leads, authors = centred[:, is_own].mean(axis=1), is_own.shape[1]
    expected = leads[:, None, None] * (authors * is_own - 1) / (authors - 1)
    noise = (centred - expected).reshape(len(scores), -1)
    covariance = np.einsum("ik,jk->ij", noise, noise) / noise.shape[1]
    covariance += np.diag(_SHRINKAGE * covariance.diagonal() + 1e-9)
    best, merit = np.ones(len(scores)), 0.0
    for size in range(len(scores)):
        for used in map(list, combinations(range(len(scores)), size + 1)):
            weights = np.zeros(len(scores))
            weights[used] = np.linalg.solve(covariance[np.ix_(used, used)], leads[used])
            if weights.min() >= 0 and weights @ leads > merit:
                best, merit = weights, weights @ leads
    shares: Array = best / best.sum()
    return shares
