"""The tables of the two papers, ours beside the published ones."""

from dataclasses import dataclass, field

from whosehand.corpus import UNLISTED
from whosehand.results.base import Result
from whosehand.results.grid import GridResult

PROTOCOLS = {
    "paper": "thresholds set on the judged texts",
    "held-out": "thresholds set on other works",
}


@dataclass(frozen=True, slots=True)
class PaperCell:
    table: int
    position: str
    n: int
    L: int
    protocol: str
    accuracy: float
    """The share of all trials that were right, as in the paper. Most are of other authors."""
    true_accepted: float
    others_rejected: float
    published: float
    """The paper's accuracy, on its own novels."""


@dataclass(frozen=True, kw_only=True)
class PositionalTables(Result):
    cells: tuple[PaperCell, ...]
    authors: tuple[str, ...]
    texts: int


@dataclass(frozen=True, slots=True)
class Figure:
    table: str
    row: str
    column: str
    ours: int
    published: int


@dataclass(frozen=True, kw_only=True)
class CngTables(Result):
    figures: tuple[Figure, ...]
    grid: GridResult = field(metadata=UNLISTED, repr=False)

    def of_table(self, table: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.table == table]
