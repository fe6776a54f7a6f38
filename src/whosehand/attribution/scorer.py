"""What every attribution method provides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

import numpy as np

from whosehand.arrays import Array
from whosehand.attribution.training import Training

TIE = 1e-10
"""Scores this close, relative to their size, differ only by rounding."""
BASELINE = "baseline"
"""The kind of a contribution that is the same for every text."""


@dataclass(frozen=True)
class Contributions:
    """The features of one kind, and what each adds to one author's lead over another."""

    kind: str
    amounts: Array
    name: Callable[[int], str]
    rates: Array
    """Three rows of shares of all features of this kind: in the text, and in the two authors."""
    occurrences: Callable[[int], tuple[str, list[tuple[int, int]]]]
    """The text as the method read it, and the spans of a feature in it."""

    @classmethod
    def unitemised(cls, kind: str, names: list[str], amounts: Array) -> Contributions:
        """Terms that are not n-grams, and so have no rates or examples."""
        return cls(
            kind, amounts, names.__getitem__, np.full((3, len(names)), np.nan), lambda _: ("", [])
        )


class Scorer(Protocol):
    """A fitted method."""

    def scores(self, texts: Sequence[str]) -> Array:
        """Texts in rows and authors in columns, higher meaning more alike.

        A text that is too short to measure gets a row of NaN.
        """

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        """Amounts that add up to the first author's score less the second's."""


class Method(Protocol):
    """A method's settings: a dataclass whose fields are the options that it obeys."""

    name: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def fit(self, training: Training) -> Scorer: ...
