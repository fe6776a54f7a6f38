"""How well a verification method does on given material, and for each position, n and L."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, fields
from typing import Any

from whosehand.results.base import UNLISTED, Result
from whosehand.results.grid import LEGEND, SELECTION_CAUTION, SIGNS, Mark, matrix
from whosehand.results.table import Cell, Table
from whosehand.results.validation import Metrics, TrialScores
from whosehand.wording import counted

_MEASURES = {
    "auc": "AUC",
    "eer": "equal error rate",
    "c_at_1": "c@1",
    "f05u": "F0.5u",
    "brier": "Brier score",
    "cllr": "Cllr",
    "min_cllr": "minimum Cllr",
    "accuracy": "accuracy",
    "true_accepted": "true authors accepted",
    "true_rejected": "true authors rejected",
    "others_accepted": "other authors accepted",
    "others_rejected": "other authors rejected",
}


@dataclass(frozen=True, kw_only=True)
class VerificationEvaluation(Result):
    """Every tested text against every author."""

    metrics: Metrics
    texts: int
    protocol: str
    trials: TrialScores = field(metadata=UNLISTED, repr=False)

    def summary(self) -> list[str]:
        m = self.metrics
        return [
            f"{counted(self.texts, 'text')} gave {m.same_trials:,} same-author and "
            f"{m.different_trials:,} different-author trials, {self.protocol}. The two kinds "
            "weigh equally in each figure.",
            f"{m.sentence()} The rest were inconclusive.",
        ]

    def flat_table(self) -> Table:
        rows = [[label, getattr(self.metrics, name)] for name, label in _MEASURES.items()]
        return Table(["measure", "value"], [row for row in rows if row[1] is not None])

    def to_dict(self) -> dict[str, Any]:
        values = super().to_dict()
        return {**values.pop("metrics"), **values}


@dataclass(frozen=True, slots=True)
class VerificationCell:
    position: str
    n: int
    L: int
    accuracy: float
    """The mean of the next two."""
    true_accepted: float
    others_rejected: float
    mark: Mark


@dataclass(frozen=True, kw_only=True)
class VerificationGrid(Result):
    cells: tuple[VerificationCell, ...]
    texts: int
    protocol: str
    authors: tuple[str, ...]

    @property
    def positions(self) -> list[str]:
        return list(dict.fromkeys(cell.position for cell in self.cells))

    def summary(self) -> list[str]:
        best = max(self.cells, key=lambda cell: cell.accuracy)
        return [
            f"The best cell is position {best.position}, n={best.n}, L={best.L}. It accepts "
            f"{best.true_accepted:.1%} of true authors and rejects {best.others_rejected:.1%} of "
            f"others, for {counted(self.texts, 'text')}, {self.protocol}.",
            SELECTION_CAUTION,
        ]

    def tables(self) -> list[Table]:
        return [
            matrix(
                {(c.n, c.L): _entry(c) for c in self.cells if c.position == position},
                f"Position {position}: accuracy (true authors accepted / others rejected), in %",
                LEGEND if position == self.positions[-1] else "",
            )
            for position in self.positions
        ]

    def flat_table(self) -> Table:
        rows: Sequence[Sequence[Cell]] = [astuple(cell) for cell in self.cells]
        return Table([entry.name for entry in fields(VerificationCell)], rows)


def _entry(cell: VerificationCell) -> str:
    shares = (100 * cell.accuracy, SIGNS[cell.mark], 100 * cell.true_accepted)
    return "{:3.0f}{} ({:3.0f} / {:3.0f})".format(*shares, 100 * cell.others_rejected)
