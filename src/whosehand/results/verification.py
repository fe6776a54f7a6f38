"""Did this author write it? The figures behind an answer are in `validation`."""

from dataclasses import dataclass, field
from typing import Any, Literal

from whosehand.corpus import UNLISTED
from whosehand.results.base import SiftedResult, plain
from whosehand.results.habits import Habits
from whosehand.results.validation import OwnRange, Validation

Verdict = Literal["same", "different", "inconclusive"]

VERBAL_SCALE = (
    (2, "weak"),
    (10, "moderate"),
    (100, "moderately strong"),
    (1000, "strong"),
    (10_000, "very strong"),
)
"""The least likelihood ratio for each degree of support, after the ENFSI guideline of 2015."""


def support_of(log10_lr: float) -> str:
    """A likelihood ratio on the verbal scale."""
    ratio = 10 ** abs(log10_lr)
    for least, degree in reversed(VERBAL_SCALE):
        if ratio >= least:
            return f"{degree} support for {'the same' if log10_lr > 0 else 'a different'} author"
    return "no support either way"


@dataclass(frozen=True, slots=True)
class Verification:
    """One questioned text against one author."""

    document: str
    author: str
    verdict: Verdict
    characters: int
    score: float | None = None
    """Higher means more alike."""
    probability: float | None = None
    """That the author wrote it, under the result's prior odds."""
    log10_lr: float | None = None
    bounded: bool = False
    """Whether the ratio was cut back to what the calibration trials can support."""
    reason: str | None = None
    """Why the verdict is "inconclusive", besides weak evidence; and what a claimed text copies."""
    distance: float | None = None
    own: OwnRange | None = None
    """Given by the threshold method, and by the others when they have no reference."""
    validation: Validation | None = field(default=None, metadata=UNLISTED, repr=False)
    """The trials nearest to this text in length."""
    explanation: Habits | None = None
    copy_of: str | None = None
    """The known text that a claimed text copies, wholly or mostly."""
    shares_with: tuple[str, ...] = ()
    """The first few claimed texts with which it shares passages, under different names."""

    @property
    def threshold(self) -> float | None:
        return self.own.threshold if self.own else None

    @property
    def support(self) -> str | None:
        return None if self.log10_lr is None else support_of(self.log10_lr)

    def to_json(self) -> dict[str, Any]:
        """Spelled out, since a large run has hundreds of thousands."""
        return {
            "document": self.document,
            "author": self.author,
            "verdict": self.verdict,
            "score": self.score,
            "probability": self.probability,
            "log10_lr": self.log10_lr,
            "support": self.support,
            "bounded": self.bounded,
            "distance": self.distance,
            "threshold": self.threshold,
            "own_distances": list(self.own.distances) if self.own else None,
            "others_accepted": self.own.others_accepted if self.own else None,
            "characters": self.characters,
            "trial_characters": self.validation.characters if self.validation else None,
            "reason": self.reason,
            "copy_of": self.copy_of,
            "shares_with": list(self.shares_with),
            "explanation": self.explanation and plain(self.explanation),
        }


@dataclass(frozen=True)
class Holding:
    """One part of the material."""

    role: str
    """known, questioned or reference."""
    writers: str | None
    """A name, or words such as "12 writers"."""
    texts: int
    characters: int | None
    """Besides spaces. A saved model does not know them."""
    documents: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class VerificationResult(SiftedResult):
    results: tuple[Verification, ...]
    """Text by text, and within a text the most alike author first. If claimed, by doubt."""
    authors: tuple[str, ...]
    prior_odds: float = 1.0
    validations: tuple[Validation, ...] = ()
    """One for each length of trial that a result rests on. Empty without likelihood ratios."""
    population: str = ""
    """Who "someone else" is, in words."""
    claimed: bool = False
    """Whether each text has one result, for the author that it is labelled with."""
    material: tuple[Holding, ...] = field(default=(), metadata=UNLISTED, repr=False)
