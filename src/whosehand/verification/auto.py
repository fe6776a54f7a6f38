"""The default method: the attribution method's scores, calibrated for one author at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from whosehand.arrays import Array
from whosehand.attribution.auto import Auto
from whosehand.errors import OptionError
from whosehand.verification.case import Case
from whosehand.verification.contrast import Contrast, RatioVerifier
from whosehand.verification.population import with_groups
from whosehand.verification.weighing import Verifier


@dataclass(frozen=True)
class AutoVerification:
    name: ClassVar[str] = "auto"

    topic_masked: bool = False

    def fit(self, case: Case, lengths: Array | None = None) -> Verifier:
        if case.pairs:
            from whosehand.verification.pairs import PairVerifier

            if self.topic_masked:
                raise OptionError("--topic-masked does not work with --pairs. Leave one out.")
            return PairVerifier.fit(case.authors, case.known_texts(), case.pairs)
        if len(case.writers.authors) < 2:
            return own_range_only(case, lengths)
        writers = with_groups(case)
        scorer, trials = Auto(self.topic_masked).fit_with_trials(writers)
        return RatioVerifier(scorer, Contrast.learned_from(trials, case, writers))


def own_range_only(case: Case, lengths: Array | None) -> Verifier:
    """With nobody to compare with, only show where a text lies among the author's own."""
    from whosehand.verification.threshold import Threshold

    return replace(
        Threshold(n=3, unit="char", position="any", L=500, distance="cng").fit(case, lengths),
        undecided="Without texts by other people, nothing shows how rare this style is. Give "
        "--reference with texts of the same language and genre, best by ten or more writers.",
    )
