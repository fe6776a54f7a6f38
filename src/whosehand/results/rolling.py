"""Who wrote which part?"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from whosehand.results.attribution import Verdict
from whosehand.results.base import UNLISTED, SiftedResult


@dataclass(frozen=True, slots=True)
class Span:
    """Some of the text, judged as `attribute` would judge it alone."""

    start: int
    end: int
    verdict: Verdict
    author: str | None
    """None unless the verdict is "attributed"."""
    best: str | None
    probability: float | None
    """That the best candidate wrote it, allowing that none of them may have."""
    outsider_probability: float | None

    @property
    def leader(self) -> str | None:
        """The best candidate, unless it is probably by none of them."""
        return None if self.verdict == "none_of_these" else self.best


@dataclass(frozen=True, slots=True)
class ChangePoint:
    position: int
    """In characters of the text as cleaned."""
    before: str | None
    after: str | None
    """The best candidates on each side, whether or not they can be named as authors."""
    words: str
    """Those that follow, to find the place by."""


@dataclass(frozen=True, kw_only=True)
class RollingResult(SiftedResult):
    document: str
    characters: int
    window: int
    step: int
    change_points: tuple[ChangePoint, ...]
    sections: tuple[Span, ...]
    """The stretches between the change points."""
    windows: tuple[Span, ...]
    authors: tuple[str, ...]
    closed_set: bool
    calibrated: bool
    scores: Mapping[str, list[float]] = field(metadata=UNLISTED, repr=False)
    """Each author's score in each window; NaN where a window was not scored."""
