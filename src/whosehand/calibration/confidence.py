"""Probabilities for candidates and for an outsider, which depend on the text's length."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.corrections import corrected_scores, outsider_rows
from whosehand.calibration.softmax import best_sharpness, doubt, equal_author_weights, log_softmax
from whosehand.corpus import Finding
from whosehand.trials.scores import Trials, at_lengths

OUTSIDER_PRIOR = 0.18
"""That no candidate wrote an unread text. It keeps attributions of outsiders under a tenth."""
_MISLEADING, _MISLEADING_WITH_ONE_WORK = 0.01, 0.09
"""The share of texts whose scores say nothing, such as those that are mostly quotation."""


@dataclass(frozen=True)
class Confidence:
    """Each array has an entry for each length tried. Between them, values are interpolated."""

    lengths: Array
    sharpness: Array
    slopes: Array
    intercepts: Array
    """With `slopes`, the log likelihood ratio of a candidate to an outsider, from `prominence`."""
    accuracy: Array
    halved_share: float
    """Of the trials, those from halves of an author's only work."""
    scant_share: float
    """Of the authors, those who have too little text to be recognised."""

    @classmethod
    def learned_from(cls, trials: Trials, scant_share: float = 0.0) -> Confidence:
        rows = sorted(map(_learned, trials.by_length()))
        lengths, sharpness, slopes, intercepts, accuracy = np.array(rows).T
        # No trial has a scant author's text, and any that did would be a guess.
        accuracy = accuracy + scant_share * (1 / trials.scores.shape[1] - accuracy)
        halved_share = float(trials.probes.halved.mean())
        return cls(
            lengths, sharpness, slopes, intercepts, accuracy.clip(0, 1), halved_share, scant_share
        )

    def assess(self, scores: Array, lengths: Array) -> tuple[Array, Array, Array]:
        """Each candidate's probability, an outsider's, and the held-out accuracy at that length."""
        sharpness, slopes, intercepts, accuracy = (
            at_lengths(values, self.lengths, lengths)
            for values in (self.sharpness, self.slopes, self.intercepts, self.accuracy)
        )
        logits = scores * sharpness[:, None]
        log_odds = slopes * prominence(logits) + intercepts + np.log(1 / OUTSIDER_PRIOR - 1)
        misleading = np.interp(self.halved_share, [0, 1], [_MISLEADING, _MISLEADING_WITH_ONE_WORK])
        misleading += self.scant_share * (1 - misleading)
        chances = (1 - misleading) * np.exp(log_softmax(logits)) + misleading / scores.shape[1]
        return chances, np.exp(-np.logaddexp(0, log_odds)), accuracy

    def findings(self) -> Iterator[Finding]:
        if self.halved_share > 0.5:
            yield Finding(
                "single_works",
                "warning",
                "Most authors have one known work, so none could be held out whole. Probabilities "
                "and the held-out accuracy are estimates, corrected by what other corpora show.",
                "Add a second work by each author.",
            )


def prominence(logits: Array) -> Array:
    """How far the best candidates stand above the crowd: log mean exp, NaN left out."""
    centred = logits - np.nanmean(logits, axis=1, keepdims=True)
    highest = np.nanmax(centred, axis=1)
    above: Array = highest + np.log(np.nanmean(np.exp(centred - highest[:, None]), axis=1))
    return above


def _learned(trials: Trials) -> tuple[float, float, float, float, float]:
    probes = trials.probes
    scores, weights = corrected_scores(trials), equal_author_weights(probes.truth)
    works = len(np.unique(probes.blocks))
    sharpness = best_sharpness(scores, probes.truth, works)
    outsiders, outsider_weights = outsider_rows(trials, scores)
    slope, intercept = _logistic(
        prominence(sharpness * scores),
        weights,
        prominence(sharpness * outsiders),
        outsider_weights,
        works,
    )
    measured = np.where(probes.halved[:, None], scores, trials.scores)
    accuracy = weights @ (measured.argmax(axis=1) == probes.truth)
    return float(np.median(probes.lengths)), sharpness, slope, intercept, float(accuracy)


def _logistic(
    high: Array, high_weights: Array, low: Array, low_weights: Array, works: int
) -> tuple[float, float]:
    """Slope and intercept of the log odds of `high` to `low`, with Platt's softened targets."""
    values = np.concatenate([high, low])
    weights = np.concatenate([high_weights, low_weights])
    targets = np.repeat([1 - doubt(works), doubt(works)], [len(high), len(low)])
    design = np.column_stack([values, np.ones(len(values))])
    fit = np.zeros(2)
    for _ in range(25):
        chances = np.exp(-np.logaddexp(0, -design @ fit))
        curvature = (design.T * weights * chances * (1 - chances)) @ design + 1e-9 * np.eye(2)
        fit += np.linalg.solve(curvature, design.T @ (weights * (targets - chances)))
    return (float(fit[0]), float(fit[1])) if fit[0] > 0 else (0.0, 0.0)
