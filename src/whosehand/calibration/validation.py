"""Error rates of verification, each trial judged by a calibration that never saw its work."""

from __future__ import annotations

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.evidence import Calibration, against_rivals, joined
from whosehand.calibration.leads import Corrected, strengths_by_amount
from whosehand.calibration.metrics import thinned
from whosehand.calibration.ratios import validation
from whosehand.calibration.tuning import Tuning
from whosehand.results.validation import Validation
from whosehand.trials.scores import Trials

_FOLDS = 4
_MOST_DIFFERENT = 30_000


def validations(
    whole: Calibration,
    trials: Trials,
    amounts: Array,
    tuning: Tuning,
    labelled: int,
    suspects: list[int],
) -> list[Validation]:
    """One for each level of `whole`, which was learned from all the `trials`.

    Trials are made to resemble the case. Other writers' texts are tried against the suspects
    alone, and a true author leads by no more than the suspects' amount of known text allows.
    """
    works = np.unique(trials.probes.blocks)

    def folds(some: Trials | Corrected) -> Array:
        numbers: Array = works.searchsorted(some.probes.blocks) % _FOLDS
        return numbers

    def without(fold: int) -> Calibration | None:
        rest = trials.selected(folds(trials) != fold)
        is_enough = (rest.probes.truth < labelled).any()
        return Calibration.learned_from(rest, amounts, tuning, labelled) if is_enough else None

    fitted = [without(fold) for fold in range(_FOLDS)]
    usual = strengths_by_amount(amounts, labelled, tuning)
    most = usual[suspects].max()
    found = {}
    for level in trials.by_length():
        if not (level.probes.truth < labelled).any():
            continue
        corrected = Corrected.of(level, labelled, tuning)
        truth, length = corrected.probes.truth, np.array([corrected.length])
        own, rows = corrected.scores.copy(), np.arange(len(truth))
        own[rows, truth] -= corrected.lead * (usual[truth] - most).clip(min=0)
        # Of two writers, one cannot be held out and leave a contrast.
        others = level.outsider_scores if len(amounts) > 2 else level.scores
        same, different = np.zeros(len(own)), np.zeros(others.shape)
        for fold, calibration in enumerate(fitted):
            if calibration is None:
                continue  # its trials count as showing nothing
            strengths = np.where(usual[truth] > most, most, calibration.strengths[truth])
            ratios = _ratios(calibration.with_own_strengths(truth, strengths), own, length)
            same = np.where(folds(corrected) == fold, ratios[rows, truth], same)
            held = folds(level) == fold
            different[held] = _ratios(calibration, others[held], length)
        different[np.arange(len(others)), level.probes.truth] = np.nan
        different = different[:, suspects][~np.isnan(different[:, suspects])]
        if len(different):
            found[corrected.length] = joined(same, thinned(different, _MOST_DIFFERENT))
    return [
        validation(ratios, ratios, kinds, int(level.length), (level.lowest, level.highest))
        for level in whole.levels
        if level.length in found
        for ratios, kinds in [found[level.length]]
    ]


def _ratios(calibration: Calibration, scores: Array, length: Array) -> Array:
    return calibration.bounded(against_rivals(calibration.against_outsider(scores, length)), length)
