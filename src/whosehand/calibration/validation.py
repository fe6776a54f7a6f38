"""Error rates of verification, each trial judged by a calibration that never saw its work."""

from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.evidence import Calibration, Level, joined
from whosehand.calibration.leads import Corrected, leads, strengths_by_amount
from whosehand.calibration.metrics import thinned
from whosehand.calibration.ratios import validation
from whosehand.calibration.tuning import Tuning
from whosehand.results.validation import Validation
from whosehand.trials.scores import Probes, Trials

_FOLDS = 4
_MOST_DIFFERENT = 30_000
_STEP = 2.5
"""Authors are validated apart once they have this many times less known text than is usual."""


def amount_groups(amounts: Array) -> Array:
    """0 for authors with the usual amount of known text or more, and higher for less."""
    steps = np.log(np.median(amounts) / np.maximum(amounts, 1)) / np.log(_STEP)
    groups: Array = steps.clip(0, 3).astype(int)
    return groups


@dataclass(frozen=True)
class CrossValidation:
    trials: Trials
    amounts: Array
    tuning: Tuning
    labelled: int
    calibrations: dict[int, Calibration]
    """By the fold that each was fitted without. A fold without one shows nothing."""

    @classmethod
    def of(
        cls,
        trials: Trials,
        amounts: Array,
        tuning: Tuning,
        labelled: int,
        new_subject: Array | None = None,
    ) -> CrossValidation:
        found = cls(trials, amounts, tuning, labelled, {})
        for fold in range(_FOLDS):
            rest = trials.selected(found._folds(trials.probes) != fold)
            if (rest.probes.truth < labelled).any():
                found.calibrations[fold] = Calibration.learned_from(
                    rest, amounts, tuning, labelled, new_subject
                )
        return found

    def validations(self, levels: list[Level], suspects: Array) -> list[Validation]:
        """One for each length, from trials that are made to resemble the case.

        Other writers' texts are tried against the suspects alone, and a true author leads by no
        more than the suspects' amount of known text allows. The bounds are those of `levels`: a
        fold's own are tighter, and would hide errors that a real verdict can make.
        """
        bounds = {level.length: (level.lowest, level.highest) for level in levels}
        known, found = int(np.median(self.amounts[suspects])), []
        for trials in self.trials.by_length():
            if (trials.probes.truth < self.labelled).any():
                own = Corrected.of(trials, self.labelled, self.tuning)
                different = self._different(trials, own.length)[:, suspects]
                if len(different := different[~np.isnan(different)]):
                    different, limits = thinned(different, _MOST_DIFFERENT), bounds[own.length]
                    ratios, same = joined(self._same(own, suspects), different)
                    ratios = ratios.clip(*limits)
                    measured = validation(ratios, ratios, same, int(own.length), limits)
                    found.append(replace(measured, known_characters=known))
        return sorted(found, key=lambda measured: measured.characters)

    def _same(self, own: Corrected, suspects: Array) -> Array:
        usual = strengths_by_amount(self.amounts, self.labelled, self.tuning)
        truth, most = own.probes.truth, usual[suspects].max()
        scores, rows, ratios = own.scores.copy(), np.arange(len(truth)), np.zeros(len(truth))
        # Each author loses a share of their own mean lead, which leans on everyone's.
        sums = np.bincount(truth, leads(scores, truth))[truth] + own.lead * usual[truth]
        means = sums.clip(min=0) / (np.bincount(truth)[truth] + 1)
        scores[rows, truth] -= means * (1 - most / usual[truth]).clip(min=0)
        for fold, calibration in self.calibrations.items():
            held = self._folds(own.probes) == fold
            weakened = calibration.with_own_strengths(
                truth[held], usual[truth[held]].clip(max=most)
            )
            found = weakened.against_anyone(scores[held], np.array([own.length]))
            ratios[held] = found[rows[: held.sum()], truth[held]]
        return ratios

    def _different(self, trials: Trials, length: float) -> Array:
        # Of two writers, one cannot be held out and leave a contrast.
        scores = trials.outsider_scores if len(self.amounts) > 2 else trials.scores
        ratios = np.zeros(scores.shape)
        for fold, calibration in self.calibrations.items():
            held = self._folds(trials.probes) == fold
            ratios[held] = calibration.against_anyone(scores[held], np.array([length]))
        ratios[np.arange(len(ratios)), trials.probes.truth] = np.nan
        return ratios

    def _folds(self, probes: Probes) -> Array:
        folds: Array = np.unique(self.trials.probes.blocks).searchsorted(probes.blocks) % _FOLDS
        return folds
