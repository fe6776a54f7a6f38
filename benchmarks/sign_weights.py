"""The weights that best tell right verdicts from those that a likeness in kind gave outsiders."""

from collections import Counter
from dataclasses import replace

import cases
import numpy as np
from fitted_cases import FRAMED, RIGHT, WEIGHTS, answers, doubted_in
from sklearn.linear_model import LogisticRegression

from whosehand.calibration.ratios import DECISIVE
from whosehand.decisions.kinds import AUTHOR_WEIGHTS
from whosehand.decisions.limits import ratio_sign

SIGNS = (
    "unfamiliar",
    "outlying",
    "estranged",
    "stray",
    "novelty",
    "shortfall",
    "steadiness",
    "ratio",
)


def fitted(names, wrong, constants, used):
    """Among the verdicts that pass the limits so far. `wrong` weighs the kinds of case."""
    alike, parts = Counter((case.kind, case.corpora[-1]) for case in used), []
    for case in (case for case in used if case.kind in {*RIGHT, *wrong}):
        outside = case.truth < 0
        for weight, asked, (unbounded, _, trust) in zip(
            WEIGHTS, case.asked, answers(case, constants), strict=True
        ):
            best = asked.best
            is_drawn = outside & (np.isin(best, case.focus) if case.focus else True)
            weights = [
                RIGHT.get(case.kind, 0) * (best == case.truth) * case.has_rivals / (~outside).sum(),
                wrong.get(case.kind, 0) * is_drawn / max(outside.sum(), 1),
            ]
            doubted = doubted_in(case, asked, unbounded, constants)[range(len(best)), best]
            passes = (trust.log10_lr >= DECISIVE) & ~doubted
            weights *= weight * passes / alike[case.kind, case.corpora[-1]]
            signs = case.author_signs[best], asked.signs[: len(best)], ratio_sign(trust.unbounded)
            parts.append((np.column_stack(signs), weights.T))
    signs, weights = map(np.vstack, zip(*parts, strict=True))
    own, columns = weights.sum(axis=1), list(map([*AUTHOR_WEIGHTS, *SIGNS].index, names))
    kept, model = own > 0, LogisticRegression(alpha=1e-4, solver="newton-cholesky")
    return model.fit(signs[kept][:, columns], weights[kept, 1] > 0, own[kept] / own.sum()).coef_[0]


def _set(constants, names, values):
    return replace(constants, **dict(zip(names, np.round(values, 1).tolist(), strict=True)))


def with_first_weights(constants, used):
    """For an author with no rivals of their kind, and for a text unlike their works."""
    of_texts = ("unfamiliar", "outlying", "novelty", "shortfall", "steadiness")
    apart = fitted([*AUTHOR_WEIGHTS, *of_texts], FRAMED, constants, used)
    unit, *remote = fitted(
        ("unfamiliar", "outlying", "stray", "ratio"), {"0 odd": 3}, constants, used
    )
    constants = _set(constants, [*AUTHOR_WEIGHTS, *(f"{n}_weight" for n in of_texts)], apart)
    return _set(
        constants, ("remote_outlying_weight", "stray_weight", "ratio_weight"), remote / unit
    )


def with_foreign_weights(constants, used):
    """For the texts of no candidate's genre that the first two limits let through."""
    unit, *rest = fitted(("novelty", "estranged", "ratio"), {cases.FOREIGN: 3}, constants, used)
    return _set(constants, ("estranged_weight", "foreign_ratio_weight"), rest / unit)
