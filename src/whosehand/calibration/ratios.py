"""From verification scores to bounded likelihood ratios, and from those to verdicts."""

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.bounds import empirical_bounds
from whosehand.calibration.logistic import logistic_line
from whosehand.calibration.metrics import balanced, charted, measured
from whosehand.results.validation import Validation
from whosehand.trials.scores import at_lengths, nearest

DECISIVE = 1.0
"""The log10 posterior odds that a verdict needs: ten to one."""
LEAST_SUPPORT = np.log10(2)
"""The style itself must point that way, or prior odds alone could give the verdict."""
_FOLDS = 5


@dataclass(frozen=True)
class Scale:
    """For texts of one length: log10 LR = slope × score + intercept, within bounds."""

    slope: float
    intercept: float
    validation: Validation

    @classmethod
    def learned_from(cls, scores: Array, same: Array, characters: int) -> Scale:
        """Each trial is measured by a line and bounds that were fitted without it."""
        folds = np.where(same, same.cumsum(), (~same).cumsum()) % _FOLDS
        ratios = np.zeros(len(scores))
        for held in (folds == fold for fold in range(_FOLDS)):
            slope, intercept, bounds = _line(scores[~held], same[~held])
            ratios[held] = (slope * scores[held] + intercept).clip(*bounds)
        slope, intercept, bounds = _line(scores, same)
        return cls(slope, intercept, validation(scores, ratios, same, characters, bounds))


def _line(scores: Array, same: Array) -> tuple[float, float, tuple[float, float]]:
    line = logistic_line(scores, same, balanced(same), 2 * min(same.sum(), (~same).sum()))
    slope, intercept = (float(value / np.log(10)) for value in line)
    return slope, intercept, empirical_bounds(slope * scores + intercept, same)


def validation(
    scores: Array, log10_lrs: Array, same: Array, characters: int, bounds: tuple[float, float]
) -> Validation:
    metrics = measured(scores, log10_lrs, decided(log10_lrs), same)
    return Validation(characters, metrics, bounds, charted(scores, log10_lrs, same))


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

    def assess(self, scores: Array, lengths: Array) -> tuple[Array, Array, list[list[Validation]]]:
        """For texts in rows: log10 ratios, which of them were bounded, and the nearest trials."""
        ratios = self.unbounded(scores, lengths)
        validations = [self.scales[step].validation for step in nearest(self.lengths, lengths)]
        bounds = np.array([validation.bounds for validation in validations]).reshape(-1, 2)
        lower, upper = bounds[:, :1], bounds[:, 1:]
        return (
            ratios.clip(lower, upper),
            (ratios < lower) | (ratios > upper),
            [validations] * scores.shape[1],
        )


def decided(log10_lrs: Array, prior_odds: float = 1.0) -> Array:
    """1 for same, -1 for different and 0 for inconclusive."""
    odds = log10_lrs + np.log10(prior_odds)
    same = (odds >= DECISIVE) & (log10_lrs >= LEAST_SUPPORT)
    different = (odds <= -DECISIVE) & (log10_lrs <= -LEAST_SUPPORT)
    verdicts: Array = same.astype(int) - different
    return verdicts
