"""What stands behind a verification: error rates, trial scores, and an author's own range."""

from dataclasses import dataclass, field

from whosehand.corpus import UNLISTED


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
    known_characters: int | None = None
    """How much known text the authors have whom these trials stand for."""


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
