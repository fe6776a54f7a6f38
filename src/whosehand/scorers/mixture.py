"""Weights for several scores of the same texts, which depend on the text's length."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from whosehand.arrays import Array
from whosehand.trials.scores import Probes, at_lengths

_PRIOR_LENGTHS = np.array([100, 3000])
_MOST_EXTRA = 2
_SHRINKAGE = 0.3
"""Added to each score's variance, since scores that are much alike give unsteady weights."""


@dataclass(frozen=True)
class Prior:
    """Each score's share in other corpora, for a sentence and for a page."""

    short: Sequence[float]
    long: Sequence[float]
    weight: float
    """Against the corpus's own trials, whose works share more subjects than a new text will."""
    handicap: float = 0
    """The share of an author's extra lead that is taken off their scores."""

    def shares(self, lengths: Array) -> Array:
        ends = zip(self.short, self.long, strict=True)
        return np.transpose([at_lengths(pair, _PRIOR_LENGTHS, lengths) for pair in ends])


@dataclass(frozen=True)
class Mixture:
    """The mixed score is in standard deviations above that of other people's held-out texts."""

    lengths: Array
    weights: Array
    """A row for each length and a column for each score."""
    centres: Array
    """Likewise, and then by author: their mean score for other people's texts, and any handicap."""

    @classmethod
    def learned_from(cls, tables: Array, probes: Probes, prior: Prior | None = None) -> Mixture:
        """From a table of held-out scores for each of the scores to be mixed."""
        rows, own, usual = [], np.zeros(len(probes.truth)), np.zeros(len(probes.truth))
        for level in np.unique(probes.levels):
            chosen = probes.levels == level
            length = max(float(np.median(probes.lengths[chosen])), 1)
            scores = tables[:, chosen]
            is_own = np.arange(tables.shape[2]) == probes.truth[chosen, None]
            centres = (scores * ~is_own).sum(axis=1) / np.maximum((~is_own).sum(axis=0), 1)
            scores = scores - centres[:, None]
            others = scores[:, ~is_own]
            deviations = others.std(axis=1)
            # A score that never varies says nothing.
            scales = np.divide(1, deviations, np.zeros(len(scores)), where=deviations > 1e-9)
            shares = _discriminant(scores * scales[:, None, None], is_own)
            if prior:
                shares += prior.weight * (prior.shares(np.array([length]))[0] - shares)
            weights = shares * scales
            spread = (weights[:, None] * others).sum(axis=0).std()
            weights /= max(spread, 0.1)
            leads = np.median(scores[:, is_own], axis=1).clip(min=0)
            own[chosen], usual[chosen] = weights @ scores[:, is_own], weights @ leads
            rows.append((length, weights, centres, leads))
        lengths, weights, centres, leads = map(
            np.array, zip(*sorted(rows, key=lambda row: row[0]), strict=True)
        )
        if prior:
            extra = _extra_leads(own, usual, probes, tables.shape[2])
            centres += prior.handicap * leads[..., None] * extra
        return cls(lengths, weights, centres)

    def mixed(self, tables: Array, lengths: Array) -> Array:
        """A score that is NaN counts as average, unless all are."""
        mixed = np.zeros(tables.shape[1:])
        for place, table in enumerate(tables):
            centred = table - self._at(self.centres[:, place], lengths)
            mixed += np.nan_to_num(
                centred * self._at(self.weights[:, [place]], lengths), copy=False
            )
        mixed[np.isnan(tables).all(axis=0)] = np.nan
        return mixed

    def weights_at(self, length: int) -> list[float]:
        weights: list[float] = self._at(self.weights, np.array([length]))[0].tolist()
        return weights

    def offset(self, length: int, first: int, second: int) -> float:
        """What the centres add to one author's lead over another."""
        gaps = self.centres[..., second] - self.centres[..., first]
        return float(self._at(gaps, np.array([length]))[0] @ self.weights_at(length))

    def _at(self, table: Array, lengths: Array) -> Array:
        """A row for each of `lengths`, between the rows of the table."""
        places = at_lengths(np.arange(len(table)), self.lengths, lengths)
        below, above = table[np.floor(places).astype(int)], table[np.ceil(places).astype(int)]
        between: Array = below + (places % 1)[:, None] * (above - below)
        return between


def _extra_leads(own: Array, usual: Array, probes: Probes, authors: int) -> Array:
    """How far each author's own passages lead beyond the usual, as a share of that.

    A middling score is no sign of a writer who always stands out, and a good one of a writer who
    seldom does. Least squares, so that the lengths at which leads are clear count for most.
    """
    extra, whole = (np.bincount(probes.truth, usual * v, authors) for v in (own - usual, usual))
    works = np.zeros(authors)
    works[probes.truth] = probes.owned * ~probes.halved  # Halves share a subject, and show nothing.
    # A trait of typography can lead by any amount.
    shares: Array = works / (works + 1) * (extra / np.maximum(whole, 1e-9)).clip(-1, _MOST_EXTRA)
    return shares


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
