"""Measures of a verifier. `same` marks the same-author trials."""

import numpy as np

from whosehand.arrays import Array, run_bounds
from whosehand.results.validation import Metrics, TrialScores

_MOST_CHARTED = 400


def auc(scores: Array, same: Array) -> float:
    """The chance that a same-author trial outscores a different-author one, a tie counting half."""
    true, false = _shares_by_score(scores, same)
    return float(true @ (false.cumsum() - false / 2))


def equal_error_rate(scores: Array, same: Array) -> float:
    """Where misses equal false alarms on the ROC curve, its points joined by straight lines."""
    missed, rejected = (np.append(0, shares.cumsum()) for shares in _shares_by_score(scores, same))
    return float(np.interp(1, missed + rejected, missed))


def cllr(log10_lrs: Array, same: Array) -> float:
    """Brümmer and du Preez's cost in bits: 0 is perfect, and always saying LR = 1 costs 1."""
    costs = np.logaddexp2(0, np.where(same, -log10_lrs, log10_lrs) * np.log2(10))
    return float(costs @ balanced(same))


def min_cllr(scores: Array, same: Array) -> float:
    """Cllr after the best calibration that keeps the scores' order: pool adjacent violators."""
    true, false = _shares_by_score(scores, same)
    while True:
        rises = np.append(True, np.diff(true / (true + false)) > 0)
        if rises.all():
            break
        true, false = (np.add.reduceat(shares, rises.nonzero()[0]) for shares in (true, false))
    shares = np.array([true, false])
    inverses: Array = (true + false) / np.maximum(shares, 1e-300)
    return float(shares.ravel() @ np.log2(inverses).ravel() / 2)


def c_at_1(verdicts: Array, same: Array, weights: Array) -> float:
    """Accuracy, with an unanswered trial (verdict 0) worth the accuracy (Peñas and Rodrigo)."""
    right = weights[verdicts == np.where(same, 1, -1)].sum()
    return float(right * (1 + weights[verdicts == 0].sum()))


def f05u(verdicts: Array, same: Array, weights: Array) -> float:
    """F0.5 for "same", with every unanswered trial a miss (Bevendorff et al. 2019)."""
    hits, alarms = (weights[(verdicts > 0) & kind].sum() for kind in (same, ~same))
    misses = weights[(verdicts == 0) | (verdicts < 0) & same].sum()
    return float(1.25 * hits / (1.25 * hits + 0.25 * misses + alarms)) if hits else 0.0


def brier(probabilities: Array, same: Array, weights: Array) -> float:
    return float(np.square(probabilities - same) @ weights)


def balanced(same: Array) -> Array:
    """Weights that add up to a half for each kind of trial."""
    weights: Array = np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum())
    return weights


def probability(log10_lrs: Array, prior_odds: float = 1.0) -> Array:
    chances: Array = 1 / (1 + 10.0**-log10_lrs / prior_odds)
    return chances


def measured(scores: Array, log10_lrs: Array | None, verdicts: Array, same: Array) -> Metrics:
    """Trials are ranked by their likelihood ratios, and without those by their scores."""
    weights = balanced(same)
    evidence = scores if log10_lrs is None else log10_lrs
    sides = verdicts if log10_lrs is None else np.sign(log10_lrs)
    return Metrics(
        same_trials=int(same.sum()),
        different_trials=int((~same).sum()),
        auc=auc(evidence, same),
        eer=equal_error_rate(evidence, same),
        c_at_1=c_at_1(verdicts, same, weights),
        f05u=f05u(verdicts, same, weights),
        brier=None if log10_lrs is None else brier(probability(log10_lrs), same, weights),
        cllr=None if log10_lrs is None else cllr(log10_lrs, same),
        min_cllr=min_cllr(evidence, same),
        accuracy=float(weights @ (1 + np.where(same, sides, -sides)) / 2),
        true_accepted=float((verdicts[same] > 0).mean()),
        true_rejected=float((verdicts[same] < 0).mean()),
        others_accepted=float((verdicts[~same] > 0).mean()),
        others_rejected=float((verdicts[~same] < 0).mean()),
    )


def charted(scores: Array, log10_lrs: Array | None, same: Array) -> TrialScores:
    columns = [scores] if log10_lrs is None else [scores, log10_lrs]
    parts = (thinned(column[kind], _MOST_CHARTED) for column in columns for kind in (same, ~same))
    return TrialScores(*(tuple(part.round(4).tolist()) for part in parts))


def thinned(values: Array, most: int) -> Array:
    """At most so many values, ascending and evenly spread by rank, with both extremes."""
    ranks = np.linspace(0, len(values) - 1, min(most, len(values))).round().astype(int)
    kept: Array = np.sort(values)[ranks].astype(float)
    return kept


def _shares_by_score(scores: Array, same: Array) -> tuple[Array, Array]:
    """For each distinct score in ascending order, its share of either kind of trial."""
    order = scores.argsort()
    bounds = run_bounds(scores[order])
    true = np.add.reduceat(same[order].astype(np.intp), bounds[:-1])
    return true / same.sum(), (np.diff(bounds) - true) / (~same).sum()
