"""Accuracy for each n and L."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from whosehand.results.base import Result
from whosehand.results.table import Table

Mark = Literal["best", "95%", "90%", ""]

SIGNS: dict[Mark, str] = {"best": "**", "95%": "* ", "90%": ". ", "": "  "}
LEGEND = "** best   * within 95% of the best   . within 90%"
SELECTION_CAUTION = (
    "The best cell is chosen on the very texts that measure it, so its accuracy overstates what "
    "to expect on new texts."
)


def mark(accuracy: float, best: float) -> Mark:
    share = accuracy / best + 1e-12 if best else 0
    return "best" if share >= 1 else "95%" if share >= 0.95 else "90%" if share >= 0.9 else ""


@dataclass(frozen=True, slots=True)
class GridCell:
    n: int
    L: int
    accuracy: float
    mark: Mark


@dataclass(frozen=True)
class AuthorsGrid:
    """The grid over the first few authors alone."""

    authors: int
    texts: int
    cells: tuple[GridCell, ...]


def best_cell(cells: Sequence[GridCell]) -> GridCell:
    return max(cells, key=lambda cell: cell.accuracy)


def matrix(entries: dict[tuple[int, int], str], title: str, note: str = "") -> Table:
    """Entries keyed by n and L, with n across and L down."""
    sizes, lengths = (sorted(set(axis)) for axis in zip(*entries, strict=True))
    rows = [[L, *(entries.get((n, L)) for n in sizes)] for L in lengths]
    return Table(["L \\ n", *map(str, sizes)], rows, title, note)


@dataclass(frozen=True, kw_only=True)
class GridResult(Result):
    cells: tuple[GridCell, ...]
    texts: int
    protocol: str
    authors: tuple[str, ...]
    by_authors: tuple[AuthorsGrid, ...] = ()

    def summary(self) -> list[str]:
        best = best_cell(self.cells)
        return [
            f"The best cell is n={best.n}, L={best.L}, with {best.accuracy:.1%} of "
            f"{self.texts:,} texts right, {self.protocol}.",
            SELECTION_CAUTION,
        ]

    def tables(self) -> list[Table]:
        entries = {(c.n, c.L): f"{100 * c.accuracy:3.0f}{SIGNS[c.mark]}" for c in self.cells}
        tables = [matrix(entries, "Accuracy in percent", LEGEND)]
        return (
            [*tables, self.best_by_authors(), self.marks_by_authors()]
            if self.by_authors
            else tables
        )

    def best_by_authors(self) -> Table:
        rows = []
        for grid in self.by_authors:
            best = best_cell(grid.cells)
            right = round(best.accuracy * grid.texts)
            rows.append([grid.authors, best.n, best.L, best.accuracy, right, grid.texts])
        return Table(
            ["authors", "n", "L", "accuracy", "right", "texts"],
            rows,
            title="The best cell for the first few authors",
            note=f"Authors in order: {', '.join(self.authors)}",
            formats={"accuracy": ".1%"},
        )

    def marks_by_authors(self) -> Table:
        letters = {"best": "B", "95%": "+", "90%": "-", "": "·"}
        entries = {
            (cells[0].n, cells[0].L): "".join(letters[cell.mark] for cell in cells)
            for cells in zip(*(grid.cells for grid in self.by_authors), strict=True)
        }
        first, last = self.by_authors[0].authors, self.by_authors[-1].authors
        return matrix(
            entries,
            f"Each cell's standing with {first} to {last} authors, one sign for each number",
            "B best   + within 95% of the best   - within 90%   · lower",
        )

    def flat_table(self) -> Table:
        grids = self.by_authors or [AuthorsGrid(len(self.authors), self.texts, self.cells)]
        return Table(
            ["n", "L", "accuracy", "mark", "authors"],
            [[c.n, c.L, c.accuracy, c.mark, grid.authors] for grid in grids for c in grid.cells],
        )
