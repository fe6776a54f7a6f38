"""Who wrote which part?"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, fields
from itertools import pairwise

from whosehand.results.attribution import Verdict
from whosehand.results.base import UNLISTED, Result
from whosehand.results.table import Table
from whosehand.wording import counted, percent

_TOLD_ONE_BY_ONE = 6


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

    @property
    def answer(self) -> str:
        return self.author or f"({self.verdict.replace('_', ' ')})"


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
class RollingResult(Result):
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

    def outcome(self) -> str:
        """A change is no more than possible when no author can be named on either side of it."""
        if not self.change_points:
            return "no likely change of hand"
        is_firm = all(before.author or after.author for before, after in pairwise(self.sections))
        kind = "likely" if is_firm and self.calibrated else "possible"
        return counted(len(self.change_points), f"{kind} change") + " of hand"

    def summary(self) -> list[str]:
        sentences = [
            f"{self.document} shows {self.outcome()}, in {counted(len(self.windows), 'window')} "
            f"of {self.window:,} characters."
        ]
        if len(self.sections) <= _TOLD_ONE_BY_ONE:
            sentences[0] += "".join(f" {self._told(section)}" for section in self.sections)
        return [*sentences, self.caution()]

    def _told(self, section: Span) -> str:
        where = f"From character {section.start:,}, it" if section.start else "It"
        where = "At first it" if self.change_points and not section.start else where
        if section.author:
            return (
                f"{where} is {'attributed' if self.calibrated else 'nearest'} to {section.author}."
            )
        if section.verdict == "none_of_these":
            return f"{where} is probably by none of these authors."
        nearest = f"is nearest to {section.best}, but " if section.best else ""
        return f"{where} {nearest}cannot be attributed with confidence."

    def caution(self) -> str:
        limits = (
            "A change point is good to about one window, and an insertion shorter than two "
            "windows can go unseen. A change of subject or voice can look like one of hand."
        )
        if self.calibrated:
            return limits
        return f"{limits} This method names the nearest candidate, even if the author is missing."

    def tables(self) -> list[Table]:
        return [self.section_table()]

    def section_table(self) -> Table:
        openings = [None, *(f"{change.words}…" for change in self.change_points)]
        rows = [
            [
                *(section.start, section.end, section.answer),
                None if section.author else section.leader,
                percent(section.probability) if section.leader else None,
                self._led(section),
                words,
            ]
            for section, words in zip(self.sections, openings, strict=True)
        ]
        return Table(
            ["from", "to", "answer", "nearest", "probability", "windows led", "begins near"],
            rows,
            formats={"from": ",", "to": ","},
        ).without_empty_columns()

    def _led(self, section: Span) -> str | None:
        inside = [w for w in self.windows if section.start <= (w.start + w.end) / 2 < section.end]
        led = sum(window.best == section.best for window in inside)
        return f"{led:,} of {len(inside):,}" if section.leader else None

    def flat_table(self) -> Table:
        return Table([entry.name for entry in fields(Span)], list(map(astuple, self.windows)))
