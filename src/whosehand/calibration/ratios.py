"""From verification scores to bounded likelihood ratios, and from those to verdicts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.bounds import empirical_bounds
from whosehand.calibration.metrics import balanced, charted, measured
from whosehand.results.validation import Validation
from whosehand.trials.scores import at_lengths

DECISIVE = 1.0
"""The log10 posterior odds that a verdict needs: ten to one."""
_LEAST_SUPPORT = np.log10(2)
"""The style itself must point that way, or prior odds alone could give the verdict."""
_SLOPE_PRIOR = 5.0
"""The standard deviation of the slope on standardised scores. It keeps a perfect split finite."""
_NEWTON_STEPS = 50


@dataclass(frozen=True)
class Scale:
    """For texts of one length: log10 LR = slope × score + intercept, within bounds."""

    slope: float
    intercept: float
    validation: Validation

    @classmethod
    def learned_from(
        cls,
        scores: Array,
        same: Array,
        characters: int,
        independent: tuple[float, float] | None = None,
        observed: tuple[Array, Array] | None = None,
    ) -> Scale:
        """Fit the line and its bounds, and measure them.

        Args:
            independent: See `empirical_bounds`.
            observed: The real trials to measure on, if `scores` are corrected or simulated.
        """
        independent = independent or (same.sum(), (~same).sum())
        slope, intercept = logistic_line(scores, same, 2 * min(independent))
        bounds = empirical_bounds(slope * scores + intercept, same, independent)
        scores, same = observed or (scores, same)
        ratios = (slope * scores + intercept).clip(*bounds)
        metrics = measured(scores, ratios, decided(ratios), same)
        validation = Validation(characters, metrics, bounds, charted(scores, ratios, same))
        return cls(slope, intercept, validation)


@dataclass(frozen=True)
class Ratios:
    scales: list[Scale]
    """By ascending length."""

    @property
    def lengths(self) -> Array:
        return np.array([scale.validation.characters for scale in self.scales])

    def at(self, values: list[float], lengths: Array) -> Array:
        """A column with each text's value, between those of the two nearest scales."""
        return at_lengths(values, self.lengths, lengths)[:, None]

    def unbounded(self, scores: Array, lengths: Array) -> Array:
        slopes = self.at([scale.slope for scale in self.scales], lengths)
        ratios: Array = scores * slopes + self.at([s.intercept for s in self.scales], lengths)
        return ratios

    def assess(self, scores: Array, lengths: Array) -> tuple[Array, Array, list[Validation]]:
        """For texts in rows: log10 ratios, which of them were bounded, and the nearest trials."""
        ratios = self.unbounded(scores, lengths)
        validations = [self.scales[step].validation for step in nearest(self.lengths, lengths)]
        bounds = np.array([validation.bounds for validation in validations]).reshape(-1, 2)
        lower, upper = bounds[:, :1], bounds[:, 1:]
        return ratios.clip(lower, upper), (ratios < lower) | (ratios > upper), validations


def logistic_line(scores: Array, same: Array, trials: float) -> tuple[float, float]:
    """The slope and intercept, in log10 odds, of a logistic regression with balanced classes.

    `trials` is how many independent trials the scores are worth, against the prior on the slope.
    """
    weights = balanced(same)
    centre = weights @ scores
    spread = np.sqrt(weights @ np.square(scores - centre))
    if spread < 1e-9 or scores[same].mean() <= scores[~same].mean():
        return 0.0, 0.0
    design = np.array([(scores - centre) / spread, np.ones(len(scores))])
    penalty = np.diag([1 / (trials * _SLOPE_PRIOR**2), 0])
    line = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(line @ design / 2)) / 2
        curvature = design * (weights * chances * (1 - chances)) @ design.T + penalty
        step = np.linalg.solve(curvature, design @ (weights * (same - chances)) - penalty @ line)
        line += step / max(np.abs(step).max() / 2, 1)  # a long step can overshoot
        if np.abs(step).max() < 1e-8:
            break
    slope, intercept = line / np.log(10)
    return float(slope / spread), float(intercept - slope * centre / spread)


def decided(log10_lrs: Array, prior_odds: float = 1.0) -> Array:
    """1 for same, -1 for different and 0 for inconclusive."""
    odds = log10_lrs + np.log10(prior_odds)
    same = (odds >= DECISIVE) & (log10_lrs >= _LEAST_SUPPORT)
    different = (odds <= -DECISIVE) & (log10_lrs <= -_LEAST_SUPPORT)
    verdicts: Array = same.astype(int) - different
    return verdicts


def nearest(rungs: Array, lengths: Array) -> Array:
    """For each length, the index of the ascending rung that is nearest by ratio."""
    steps: Array = np.sqrt(rungs[1:] * rungs[:-1].astype(float)).searchsorted(lengths)
    return steps
