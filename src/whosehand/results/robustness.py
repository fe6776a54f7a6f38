"""Does the answer hold across methods and settings?"""

from collections import Counter
from dataclasses import dataclass

from whosehand.results.attribution import Verdict
from whosehand.results.base import SiftedResult


@dataclass(frozen=True, slots=True)
class Setting:
    method: str
    options: str
    """Those with which `attribute` gives the same ranking of the same words."""
    accuracy: float | None
    """On whole known works held out. None if no author has two."""


@dataclass(frozen=True, slots=True)
class Standing:
    """One questioned text under every setting."""

    document: str
    verdict: Verdict
    """The default method's, as are the next three."""
    author: str | None
    probability: float | None
    reason: str | None
    nearest: tuple[str | None, ...]
    """Under each setting. None for a tie, or where the text cannot be compared."""
    second: tuple[str | None, ...]

    @property
    def tally(self) -> list[tuple[str, int]]:
        return Counter(filter(None, self.nearest)).most_common()


@dataclass(frozen=True, kw_only=True)
class RobustnessResult(SiftedResult):
    results: tuple[Standing, ...]
    settings: tuple[Setting, ...]
    authors: tuple[str, ...]
    held_out: int
    """How many known texts measured the settings' accuracy."""
