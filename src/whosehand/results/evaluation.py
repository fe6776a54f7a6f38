"""How well a method does on given material, or on a PAN task."""

from dataclasses import dataclass, field
from typing import Any

from whosehand.corpus import UNLISTED
from whosehand.results.base import Result
from whosehand.results.validation import Metrics, TrialScores

NO_ANSWER = "(no answer)"
"""In a confusion matrix: a tie, or a text too short to score. Both count as wrong."""


@dataclass(frozen=True, slots=True)
class CurvePoint:
    characters: int
    accuracy: float


@dataclass(frozen=True, slots=True)
class ReliabilityBin:
    claimed: float
    """The mean probability given to the best candidate."""
    accuracy: float
    texts: int


@dataclass(frozen=True, slots=True)
class Mistake:
    document: str
    author: str
    predicted: str
    verdict: str
    """It is "attributed" if the wrong author would have been named."""
    probability: float | None
    """Given to the wrong author, assuming that a candidate wrote it."""


@dataclass(frozen=True, kw_only=True)
class EvaluationResult(Result):
    """All figures are fractions, and concern the best candidate whatever the verdict."""

    accuracy: float
    interval: tuple[float, float]
    """Wilson's 95% interval."""
    macro_f1: float
    texts: int
    protocol: str
    recall: dict[str, float]
    confusion: dict[str, dict[str, int]]
    """Counts by true and then predicted author. With over 100 authors, zeros are left out."""
    attributed: float
    """The share of texts with the verdict "attributed"."""
    attributed_accuracy: float | None
    reliability: tuple[ReliabilityBin, ...]
    by_questioned_length: tuple[CurvePoint, ...]
    by_known_length: tuple[CurvePoint, ...]
    """Against the characters of known text allowed to each author."""
    mistakes: tuple[Mistake, ...]
    """Wrong attributions first, and the surest of them first."""


@dataclass(frozen=True, kw_only=True)
class VerificationEvaluation(Result):
    """Every tested text against every author."""

    metrics: Metrics
    texts: int
    protocol: str
    trials: TrialScores = field(metadata=UNLISTED, repr=False)

    def to_dict(self) -> dict[str, Any]:
        values = super().to_dict()
        return {**values.pop("metrics"), **values}


@dataclass(frozen=True, kw_only=True)
class PanResult(Result):
    task: str
    """Either "attribute" or "verify"."""
    answers: int
    files: tuple[str, ...]
    protocol: str
    scores: dict[str, float] = field(default_factory=dict)
    """Empty unless the dataset holds its truth."""
    problems: dict[str, float] = field(default_factory=dict)
    """The macro-F1 of each attribution problem."""
