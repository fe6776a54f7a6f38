"""Who wrote which part?"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from whosehand.corpus import UNLISTED, Division
from whosehand.results.attribution import Verdict
from whosehand.results.base import SiftedResult


@dataclass(frozen=True)
class Span:
    """Some of the text, judged alone as `attribute` would, or `verify` with a reference."""

    start: int
    end: int
    verdict: Verdict
    author: str | None
    """None unless the verdict is "attributed"."""
    best: str | None
    probability: float | None
    """That the best candidate wrote it, allowing that none of them may have."""
    outsider_probability: float | None
    log10_lr: float | None = None
    """What `verify` gives for the best candidate."""
    reason: str | None = None
    """Why no author is named."""
    may_be_genre: bool = False

    @property
    def leader(self) -> str | None:
        """The best candidate, unless it is probably by none of them."""
        return None if self.verdict == "none_of_these" else self.best

    @property
    def is_decided(self) -> bool:
        return self.verdict in ("attributed", "none_of_these")


@dataclass(frozen=True, kw_only=True)
class Part(Span):
    """An act, a scene, or all that one speaker says from `start` to `end`."""

    name: str
    characters: int


@dataclass(frozen=True, slots=True)
class ChangePoint:
    position: int
    """In characters of the text as cleaned."""
    before: str | None
    after: str | None
    """The best candidates on each side, whether or not they can be named as authors.

    None stands for a side that suits no candidate, or suits the other side's far less.
    """
    words: str
    """Those that follow, to find the place by."""
    earliest: int
    latest: int
    """With `earliest`, an interval that holds at least nine joins in ten."""
    kind: Literal["likely", "possible"]
    passage: tuple[str, str]
    """The text just before it, and just after."""
    part: str | None = None
    """The scene of a play in which it falls."""


@dataclass(frozen=True, kw_only=True)
class RollingResult(SiftedResult):
    document: str
    characters: int
    window: int
    step: int
    change_points: tuple[ChangePoint, ...]
    sections: tuple[Span, ...]
    """The stretches between the change points. A wide interval is a section, with no author."""
    parts: tuple[Part, ...]
    milestones: tuple[int, ...]
    """Where the text has stylo's mark, the word xmilestone."""
    copies: tuple[Division, ...]
    """Long stretches of known texts. Each has its source's name."""
    windows: tuple[Span, ...]
    authors: tuple[str, ...]
    closed_set: bool
    calibrated: bool
    scores: Mapping[str, list[float]] = field(metadata=UNLISTED, repr=False)
    """Each author's score in each window; NaN where a window was not scored."""
    reference_scores: list[list[float]] = field(metadata=UNLISTED, repr=False)
    """Likewise for each writer of the reference."""
    divisions: tuple[Division, ...] = field(metadata=UNLISTED, repr=False)
    """The acts of a play or, if it has none, its scenes."""

    def change_within(self, section: Span) -> ChangePoint | None:
        """The change whose wide interval this section is, if any."""
        for change in self.change_points:
            if change.earliest <= section.start <= change.position < section.end <= change.latest:
                return change
        return None
