"""`grid` in words, for attribution and for verification."""

from collections.abc import Mapping, Sequence
from typing import Any

from whosehand.present.blocks import Chart, Section, View
from whosehand.present.table import Table
from whosehand.results.grid import (
    AuthorsGrid,
    DeltaCell,
    DeltaGrid,
    GridCell,
    GridResult,
    VerificationCell,
    VerificationGrid,
    best_cell,
)
from whosehand.wording import counted, joined

SIGNS = {"best": "**", "95%": "* ", "90%": ". ", "": "  "}
LEGEND = "** best   * within 95% of the best   . within 90%"
SELECTION_CAUTION = (
    "The best cell is chosen on the very texts that measure it, so its accuracy overstates what "
    "to expect on new texts."
)
Cells = Sequence[GridCell | DeltaCell | VerificationCell]


class GridView(View[GridResult]):
    subject = "Settings for attribution"

    def headline(self) -> str:
        best = best_cell(self.result.cells)
        return f"n = {best.n} and L = {best.L:,} did best, at {best.accuracy:.0%}"

    def summary(self) -> list[str]:
        best = best_cell(self.result.cells)
        return [
            f"The best cell is n={best.n}, L={best.L}, with {best.accuracy:.1%} of "
            f"{self.result.texts:,} texts right, {self.result.protocol}.",
            SELECTION_CAUTION,
        ]

    def flat_table(self) -> Table:
        result = self.result
        grids = result.by_authors or [AuthorsGrid(len(result.authors), result.texts, result.cells)]
        rows = [(c.n, c.L, c.accuracy, c.mark, grid.authors) for grid in grids for c in grid.cells]
        return Table(["n", "L", "accuracy", "mark", "authors"], rows)

    def tables(self) -> list[Table]:
        entries = {(c.n, c.L): f"{100 * c.accuracy:3.0f}{SIGNS[c.mark]}" for c in self.result.cells}
        return [matrix(entries, "Accuracy in percent", LEGEND), *self._by_authors()]

    def _by_authors(self) -> list[Table]:
        rows = []
        for grid in self.result.by_authors:
            best = best_cell(grid.cells)
            right = round(best.accuracy * grid.texts)
            rows.append([grid.authors, best.n, best.L, best.accuracy, right, grid.texts])
        table = Table(
            ["authors", "n", "L", "accuracy", "right", "texts"],
            rows,
            "The best cell for the first few authors",
            f"Authors in order: {', '.join(self.result.authors)}",
            {"accuracy": ".1%"},
        )
        return [table, standings(self.result.by_authors)] if rows else []

    def sections(self) -> list[Section]:
        cells, fewer = self.result.cells, self._by_authors()
        heat = Section("Accuracy for each n and L", [_chart("grid", cells, cells)])
        return [heat, Section("With fewer authors", fewer)] if fewer else [heat]


class DeltaGridView(View[DeltaGrid]):
    subject = "Settings for Delta"

    def headline(self) -> str:
        best = best_cell(self.result.cells)
        if (tied := sum(cell.mark == "best" for cell in self.result.cells)) > 1:
            return f"{tied:,} of {len(self.result.cells):,} settings tie at {best.accuracy:.0%}"
        return f"L = {best.L:,} with {best.culling:g}% culling did best, at {best.accuracy:.0%}"

    def summary(self) -> list[str]:
        result, best = self.result, best_cell(self.result.cells)
        ties = sum(cell.mark == "best" for cell in result.cells) - 1
        distance = result.run.settings.get("distance")
        return [
            f"The best cell is L={best.L}, culling={best.culling:g}, with {best.accuracy:.1%} of "
            f"{result.texts:,} texts right, {result.protocol}."
            + f" It ties with {counted(ties, 'other')}." * bool(ties)
            + f" The worst has {min(cell.accuracy for cell in result.cells):.1%}.",
            *self._shortfalls(),
            *([f"The distance was {distance}; --distance chooses another."] if distance else []),
            SELECTION_CAUTION,
        ]

    def _shortfalls(self) -> list[str]:
        short = {c.culling: c.features for c in self.result.cells if c.features < c.L}
        left = [f"{features:,} at {culling:g}% culling" for culling, features in short.items()]
        return [f"A larger L repeats a cell once the features run out: {joined(left)}."] * bool(
            left
        )

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.cells)

    def tables(self) -> list[Table]:
        cells = self.result.cells
        entries = {(c.culling, c.L): f"{100 * c.accuracy:3.0f}{SIGNS[c.mark]}" for c in cells}
        return [matrix(entries, "Accuracy in percent", LEGEND, "culling")]

    def sections(self) -> list[Section]:
        cells = self.result.cells
        chart = _chart("grid", cells, cells, "culling", "level of culling and number of features L")
        return [Section("Accuracy for each L and level of culling", [chart])]


class VerificationGridView(View[VerificationGrid]):
    subject = "Settings for verification"

    def headline(self) -> str:
        best = best_cell(self.result.cells)
        return f"Position {best.position}, n = {best.n} and L = {best.L:,} did best"

    def summary(self) -> list[str]:
        best = best_cell(self.result.cells)
        return [
            f"The best cell is position {best.position}, n={best.n}, L={best.L}. It accepts "
            f"{best.true_accepted:.1%} of true authors and rejects {best.others_rejected:.1%} of "
            f"others, for {counted(self.result.texts, 'text')}, {self.result.protocol}.",
            SELECTION_CAUTION,
        ]

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.cells)

    def tables(self) -> list[Table]:
        return [self._table(position) for position in self.result.positions]

    def _table(self, position: str) -> Table:
        entries = {
            (c.n, c.L): f"{100 * c.accuracy:3.0f}{SIGNS[c.mark]} "
            f"({100 * c.true_accepted:3.0f} / {100 * c.others_rejected:3.0f})"
            for c in self.result.cells
            if c.position == position
        }
        title = f"Position {position}: accuracy (true authors accepted / others rejected), in %"
        return matrix(entries, title, LEGEND if position == self.result.positions[-1] else "")

    def sections(self) -> list[Section]:
        sections, cells = [], self.result.cells
        for position in self.result.positions:
            chart = _chart(f"grid-{position}", [c for c in cells if c.position == position], cells)
            details = Section("Acceptances and rejections", [self._table(position)], folded=True)
            sections.append(Section(f"Position: {position}", [chart, details]))
        return sections


def matrix(
    entries: Mapping[tuple[Any, int], str], title: str, note: str = "", across: str = "n"
) -> Table:
    """Entries keyed by a setting and L, with that setting across and L down."""
    sizes, lengths = (sorted(set(axis)) for axis in zip(*entries, strict=True))
    rows = [[L, *(entries.get((n, L)) for n in sizes)] for L in lengths]
    corner = f"L \\ {across}"
    return Table([corner, *map(str, sizes)], rows, title, note, {corner: "d"})


def standings(grids: Sequence[AuthorsGrid]) -> Table:
    letters = {"best": "B", "95%": "+", "90%": "-", "": "·"}
    entries = {
        (cells[0].n, cells[0].L): "".join(letters[cell.mark] for cell in cells)
        for cells in zip(*(grid.cells for grid in grids), strict=True)
    }
    span = f"{grids[0].authors} to {grids[-1].authors}"
    title = f"Each cell's standing with {span} authors, one sign for each number"
    return matrix(entries, title, "B best   + within 95% of the best   - within 90%   · lower")


def _chart(
    name: str,
    cells: Cells,
    rivals: Cells,
    across: str = "n",
    axes: str = "n-gram length n and profile length L",
) -> Chart:
    """Shaded on the scale of `rivals`."""
    span = min(cell.accuracy for cell in rivals), max(cell.accuracy for cell in rivals)
    caption = (
        f"Accuracy in percent, by {axes}. The best cell is outlined, "
        "and those within 95% of it are bold."
    )
    return Chart(name, "matrices.grid", (cells, span, across), caption)
