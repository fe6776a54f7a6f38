"""What every verification method gives, and how it becomes verdicts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.metrics import probability
from whosehand.calibration.ratios import decided
from whosehand.decisions.attribute import SHORTEST
from whosehand.results.validation import OwnRange, Validation
from whosehand.results.verification import Verdict, Verification
from whosehand.scorers.base import Trait

_VERDICTS: tuple[Verdict, ...] = ("inconclusive", "same", "different")


class Verifier(Protocol):
    """A fitted method."""

    @property
    def authors(self) -> list[str]: ...

    def compare(self, texts: Sequence[str]) -> Comparisons: ...


@dataclass
class Comparisons:
    """Arrays with texts in rows and authors in columns. NaN stands for what was not measured."""

    authors: list[str]
    characters: Array
    scores: Array
    log10_lrs: Array | None = None
    """Without these, a score of zero or more accepts the author."""
    bounded: Array | None = None
    validations: Sequence[Sequence[Validation]] = ()
    """For each author, one for each text."""
    population: str = ""
    with_one_work: Sequence[str] = ()
    """The authors whose ratios rest on corrections, since no work of theirs was held out."""
    distances: Array | None = None
    own_range: Callable[[int, int], OwnRange | None] | None = None
    traits: Sequence[Trait | None] = ()
    """For each text, any typography that was kept from speaking for one of the authors."""
    reasons: Array = field(init=False)
    """Why no verdict can be given, or None."""
    may_be_genre: Array = field(init=False)

    def __post_init__(self) -> None:
        self.reasons = np.full(self.scores.shape, None)
        self.may_be_genre = np.zeros(self.scores.shape, bool)

    def leave_undecided(self, where: Array | int | tuple[int, Array], reason: str) -> None:
        """Give no verdict there, but keep the figures."""
        self.reasons[where] = reason

    def withhold(self, where: Array | int | tuple[int, Array], reason: str) -> None:
        """Give neither a verdict nor figures there."""
        self.leave_undecided(where, reason)
        for values in (self.scores, self.log10_lrs, self.distances):
            if values is not None:
                values[where] = np.nan

    def withhold_short(self, measures: Array, keep_figures: bool = False) -> None:
        """Of texts that are too short, or whose row of `measures` is NaN."""
        unmeasured = np.isnan(measures[:, 0])
        self.withhold(unmeasured, "It holds none of the n-grams that this method counts.")
        (self.leave_undecided if keep_figures else self.withhold)(
            self.characters < SHORTEST,
            f"It is too short: {SHORTEST} characters besides spaces are needed.",
        )
        self.withhold(self.characters == 0, "It is empty.")

    def verdicts(self, prior_odds: float = 1.0) -> Array:
        """1 for same, -1 for different and 0 for inconclusive."""
        if self.log10_lrs is None:
            verdicts = np.where(self.scores >= 0, 1, -1)
        else:
            verdicts = decided(self.log10_lrs, prior_odds)
        return np.where(self.reasons.astype(bool), 0, verdicts)

    def most_alike(self, authors: Sequence[str], top: int) -> Array:
        """For each text, the columns of the `top` most alike of these authors."""
        columns = np.isin(self.authors, authors).nonzero()[0]
        order: Array = columns[(-self.scores[:, columns]).argsort(axis=1, kind="stable")[:, :top]]
        return order

    def answers(
        self, names: Sequence[str], order: Array, prior_odds: float
    ) -> list[list[Verification]]:
        """For each text, an answer for each column in its row of `order`."""

        def listed(values: Array | None) -> list[list[object]]:
            if values is None:
                return [[None] * order.shape[1]] * len(order)
            taken = np.take_along_axis(values, order, axis=1)
            rows: list[list[object]] = np.where(taken == taken, taken, np.array(None)).tolist()
            return rows

        ratios = self.log10_lrs
        chances = None if ratios is None else probability(ratios, prior_odds)
        bounded = np.zeros(self.scores.shape, bool) if self.bounded is None else self.bounded
        figures = (self.scores, chances, ratios, bounded, self.reasons, self.distances)
        table = zip(
            order.tolist(), *map(listed, (self.verdicts(prior_odds), *figures)), strict=True
        )
        return [
            [self._answer(names[row], row, *cells) for cells in zip(*line, strict=True)]
            for row, line in enumerate(table)
        ]

    def _answer(
        self, name: str, row: int, column: int, verdict: int, *figures: Any
    ) -> Verification:
        score, chance, log10_lr, bounded, reason, distance = figures
        return Verification(
            *(name, self.authors[column], _VERDICTS[verdict], int(self.characters[row])),
            *(score, chance, log10_lr, bounded and log10_lr is not None, reason, distance),
            own=self.own_range(row, column) if self.own_range and distance is not None else None,
            validation=None if log10_lr is None else self.validations[column][row],
        )
