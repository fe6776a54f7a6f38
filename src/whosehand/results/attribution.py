"""Which of these authors wrote it, if any?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, overload

from whosehand.results.base import SiftedResult
from whosehand.results.explanation import Explanation

Verdict = Literal["attributed", "uncertain", "none_of_these", "too_short"]


class EvidentReason(str):
    """A reason that only says in words what the answer's probabilities show."""


@dataclass(frozen=True, slots=True)
class Candidate:
    author: str
    score: float
    """Higher means more alike."""
    probability: float | None
    """Assuming that one of the candidates wrote the text."""


@dataclass(frozen=True, slots=True)
class Ranking(Sequence[Candidate]):
    """Candidates, best first. Kept as columns, since a large run has millions."""

    authors: list[str]
    scores: list[float]
    probabilities: Sequence[float | None]

    def __len__(self) -> int:
        return len(self.authors)

    @overload
    def __getitem__(self, index: int) -> Candidate: ...
    @overload
    def __getitem__(self, index: slice) -> list[Candidate]: ...
    def __getitem__(self, index: int | slice) -> Candidate | list[Candidate]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        return Candidate(self.authors[index], self.scores[index], self.probabilities[index])

    def to_json(self) -> list[dict[str, Any]]:
        columns = zip(self.authors, self.scores, self.probabilities, strict=True)
        return [{"author": a, "score": s, "probability": p} for a, s, p in columns]


@dataclass(frozen=True)
class Attribution:
    document: str
    verdict: Verdict
    author: str | None
    """None unless the verdict is "attributed"."""
    reason: str | None
    """Why no author is named, or why the answer should not be taken at its face."""
    outsider_probability: float | None
    """That none of the candidates wrote it."""
    held_out_accuracy: float | None
    """How often the best candidate was right for held-out known passages of this length."""
    characters: int
    candidates: Ranking
    explanation: Explanation | None = None
    copy_of: str | None = None
    """The known text of which this one is only a copy."""
    log10_lr: float | None = None
    """What `verify` gives for the best candidate, with the others as the reference."""
    may_be_genre: bool = False
    """Whether genre may explain the likeness. The probabilities then measure nothing."""

    @property
    def probability(self) -> float | None:
        """That the best candidate wrote it, allowing that none of them may have."""
        best = self.candidates[0].probability if self.candidates else None
        return None if best is None else best * (1 - (self.outsider_probability or 0))

    def withheld(self, reason: str, authors: int) -> Attribution:
        """For a text that cannot be compared: its scores favour none of the `authors`."""
        ranking = self.candidates
        even = [None if chance is None else 1 / authors for chance in ranking.probabilities]
        return replace(
            self,
            verdict="uncertain",
            author=None,
            reason=reason,
            outsider_probability=None,
            held_out_accuracy=None,
            log10_lr=None,
            may_be_genre=False,
            candidates=replace(ranking, probabilities=even),
        )


@dataclass(frozen=True, kw_only=True)
class AttributionResult(SiftedResult):
    results: tuple[Attribution, ...]
    authors: tuple[str, ...]
    closed_set: bool
    calibrated: bool
    outsider_prior: float | None = None
