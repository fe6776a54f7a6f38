"""What a method provides: `fit`, which gives a scorer with `scores`. All else is optional.

| Capability | On | Gives |
|---|---|---|
| `fit_with_trials(training)` | the method | The scorer and its `Trials`, without refitting |
| `separable` | the method | That no author's score depends on another's texts |
| `relative` | the method | That a score already measures an author against the others |
| `used` | the scorer | Settings as they turned out, such as an L that the texts could not fill |
| `folding` | the scorer | What undoes the authors' quirks of spelling, so that it is learned once |
| `noisy` | the scorer | The authors whose rare spellings were not counted |
| `contributions(text, first, second)` | the scorer | Terms that add up to one author's lead |
| `scores_and_traits(texts)` | the scorer | Also, for each text, any `Trait` that was overruled |
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np

from whosehand.arrays import Array
from whosehand.trials.held_out import Scorer as Scorer
from whosehand.trials.held_out import trials_by_refitting
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training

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
    works: Callable[[int], list[tuple[int, int] | None]] | None = None
    """If the authors have no rates: how many of each one's works hold a feature, of how many."""

    @classmethod
    def unitemised(cls, kind: str, names: list[str], amounts: Array) -> Contributions:
        """Terms that are not n-grams, and so have no rates or examples."""
        return cls(
            kind, amounts, names.__getitem__, np.full((3, len(names)), np.nan), lambda _: ("", [])
        )

    @classmethod
    def baseline(cls, amount: float) -> Contributions:
        return cls.unitemised(BASELINE, ["an average text"], np.array([amount]))


class Trait(NamedTuple):
    """Typography that a text shares with an author, whom its words do not single out."""

    author: int
    name: str


class Method(Protocol):
    """A method's settings: a dataclass whose fields are the options that it obeys."""

    name: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def fit(self, training: Training) -> Scorer: ...


def fit_with_trials(method: Method, training: Training) -> tuple[Scorer, Trials]:
    if closed_form := getattr(method, "fit_with_trials", None):
        fitted: tuple[Scorer, Trials] = closed_form(training)
        return fitted
    trials = trials_by_refitting(method.fit, training, getattr(method, "separable", False))
    return method.fit(training), trials


def scores_and_traits(scorer: Scorer, texts: Sequence[str]) -> tuple[Array, list[Trait | None]]:
    if both := getattr(scorer, "scores_and_traits", None):
        found: tuple[Array, list[Trait | None]] = both(texts)
        return found
    return scorer.scores(texts), [None] * len(texts)


def contributions(scorer: Scorer, text: str, first: int, second: int) -> list[Contributions]:
    """Amounts that add up to the first author's score less the second's."""
    if itemised := getattr(scorer, "contributions", None):
        terms: list[Contributions] = itemised(text, first, second)
        return terms
    scores = scorer.scores([text])
    return [
        Contributions.unitemised("score", ["the whole text"], scores[:, first] - scores[:, second])
    ]
