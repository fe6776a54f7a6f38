"""The tables of the positional paper, for any corpus and under two protocols."""

from dataclasses import astuple, dataclass, fields

from whosehand.results.base import Result
from whosehand.results.table import Cell, Table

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

    def mean_accuracy(self, position: str, protocol: str) -> float:
        cells = [c.accuracy for c in self.cells if (c.position, c.protocol) == (position, protocol)]
        return sum(cells) / len(cells)

    def summary(self) -> list[str]:
        return [
            f"{self.texts:,} texts, each a third of a work or of a group of works, were judged "
            f"against each of {len(self.authors):,} authors. These are not the paper's novels.",
            *(
                f"With {words}, mean accuracy is {self.mean_accuracy('initial', protocol):.1%} for "
                f"initial n-grams and {self.mean_accuracy('final', protocol):.1%} for final ones."
                for protocol, words in PROTOCOLS.items()
            ),
            "A threshold that is set on the judged texts can never reject a true author, so only "
            "the held-out figures say what to expect on new texts.",
        ]

    def tables(self) -> list[Table]:
        return [self._table(number) for number in dict.fromkeys(c.table for c in self.cells)]

    def _table(self, number: int) -> Table:
        rows: list[list[Cell]] = []
        for protocol in PROTOCOLS:
            cells = [c for c in self.cells if (c.table, c.protocol) == (number, protocol)]
            for measure in ("accuracy", "true_accepted", "others_rejected"):
                label = f"{protocol} protocol: {measure.replace('_', ' ')}"
                rows.append([label, *(100 * getattr(cell, measure) for cell in cells)])
        rows.append(["published, on other novels", *(100 * cell.published for cell in cells)])
        sizes = [f"L={cell.L}" for cell in cells]
        title = f"Table {number}: {cells[0].position} {cells[0].n}-grams, in percent"
        return Table(["", *sizes], rows, title, formats=dict.fromkeys(sizes, ".1f"))

    def flat_table(self) -> Table:
        return Table([entry.name for entry in fields(PaperCell)], [*map(astuple, self.cells)])
