"""A verifier from any method."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from whosehand.arrays import Array
from whosehand.decisions.case import Case
from whosehand.decisions.contrast import Contrast, RatioVerifier
from whosehand.decisions.population import with_groups
from whosehand.decisions.ratings import Verifier
from whosehand.scorers.base import fit_with_trials
from whosehand.scorers.methods import METHODS


def fit_verifier(method: Any, case: Case, lengths: Array | None = None) -> Verifier:
    """Knowing the `lengths` of the texts to come may spare work, and changes no result."""
    if not METHODS[method.name].is_scorer:
        verifier: Verifier = method.fit(case, lengths)
        return verifier
    if case.pairs:
        from whosehand.decisions.pairs import PairVerifier

        return PairVerifier.fit(case.authors, case.known_texts(), case.pairs)
    if len(case.writers.authors) < 2:
        return _own_range_only(case, lengths)
    writers = with_groups(case)
    scorer, trials = fit_with_trials(method, writers)
    standardise = not getattr(method, "relative", False)
    return RatioVerifier(scorer, Contrast.learned_from(trials, case, writers, standardise))


def _own_range_only(case: Case, lengths: Array | None) -> Verifier:
    """With nobody to compare with, only show where a text lies among the author's own."""
    from whosehand.decisions.threshold.method import Threshold

    return replace(
        Threshold(n=3, unit="char", position="any", L=500, distance="cng").fit(case, lengths),
        undecided="Without texts by other people, nothing shows how rare this style is. Give "
        "--reference with texts of the same language and genre, best by ten or more writers.",
    )
