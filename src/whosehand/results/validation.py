"""What stands behind a verification: error rates, trial scores, and an author's own range."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from whosehand.results.base import UNLISTED
from whosehand.results.table import Table
from whosehand.wording import counted, percent


@dataclass(frozen=True, kw_only=True)
class Metrics:
    """Fractions, with same-author and different-author trials weighing equally.

    The threshold method has no likelihood ratios, and so no Brier score and no Cllr.
    """

    same_trials: int
    different_trials: int
    auc: float
    eer: float
    """The equal error rate."""
    c_at_1: float
    f05u: float
    brier: float | None
    """The mean squared error of the probability, so lower is better."""
    cllr: float | None
    min_cllr: float
    accuracy: float
    """Of the side that the evidence favours, however weakly."""
    true_accepted: float
    """Of same-author trials, the share with the verdict "same"."""
    true_rejected: float
    others_accepted: float
    """Of different-author trials, the share with the verdict "same"."""
    others_rejected: float

    def sentence(self) -> str:
        return (
            f"True authors got 'same' {self.true_accepted:.1%} of the time and 'different' "
            f"{self.true_rejected:.1%}; other authors got 'same' {self.others_accepted:.1%} of "
            f"the time and 'different' {self.others_rejected:.1%}."
        )


@dataclass(frozen=True)
class TrialScores:
    """For histograms and Tippett plots: ascending, and thinned evenly by rank."""

    same_scores: tuple[float, ...]
    different_scores: tuple[float, ...]
    same_log10_lrs: tuple[float, ...] = ()
    """Empty for the threshold method."""
    different_log10_lrs: tuple[float, ...] = ()


@dataclass(frozen=True)
class Validation:
    """How the method did in the calibration trials of one length."""

    characters: int
    metrics: Metrics
    bounds: tuple[float, float]
    """The lowest and the highest log10 likelihood ratio that these trials can support."""
    trials: TrialScores = field(metadata=UNLISTED, repr=False)

    def sentence(self) -> str:
        metrics = self.metrics
        return (
            f"In {metrics.same_trials:,} same-author and {metrics.different_trials:,} "
            f"different-author calibration trials of about {self.characters:,} characters, the "
            f"equal error rate was {metrics.eer:.1%} and Cllr {metrics.cllr:.2f}. "
            + metrics.sentence()
        )

    @staticmethod
    def table(validations: Sequence[Validation]) -> Table:
        rates = ["equal error rate", "false 'same'", "false 'different'"]
        rows = []
        for validation in validations:
            m = validation.metrics
            sizes = [validation.characters, m.same_trials, m.different_trials]
            errors = [m.eer, m.others_accepted, m.true_rejected]
            rows.append([*sizes, *errors, m.cllr, *validation.bounds])
        counts = ["characters", "same-author", "different-author"]
        bounds = ["lowest log10 LR", "highest"]
        return Table(
            [*counts, *rates, "Cllr", *bounds],
            rows,
            title="Calibration trials",
            formats=dict.fromkeys(counts, ",")
            | dict.fromkeys(rates, ".1%")
            | dict.fromkeys(bounds, "+.2f"),
        )


@dataclass(frozen=True)
class OwnRange:
    """The distances from an author's profile to texts of their own that are not in it."""

    distances: tuple[float, ...]
    """Ascending."""
    threshold: float
    basis: str
    """What those texts are, such as "passages of held-out works"."""
    others_accepted: float | None = None
    """The share of other authors' passages that lie within the threshold."""
    other_distances: tuple[float, ...] = field(default=(), metadata=UNLISTED, repr=False)
    """Those passages' distances, ascending and thinned."""

    def sentence(self, distance: float) -> str:
        farther = sum(own >= distance for own in self.distances)
        words = (
            f"Its distance is {distance:.5g}. The author's own, on {self.basis}, run from "
            f"{self.distances[0]:.5g} to the threshold of {self.threshold:.5g}, with {farther} of "
            f"{counted(len(self.distances), 'distance')} at least as large."
        )
        if self.others_accepted is not None:
            words += f" {percent(self.others_accepted)} of other authors' texts lie within it."
        return words
