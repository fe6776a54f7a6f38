"""The Serbian paper's tables, ours beside the published ones."""

from dataclasses import dataclass, field, replace

from whosehand.results.base import UNLISTED, Result
from whosehand.results.grid import LEGEND, SELECTION_CAUTION, SIGNS, GridResult, matrix
from whosehand.results.table import Table

TITLES = {
    "I": "Size in bytes",
    "II": "Size in words",
    "III": "Accuracy in percent, 10 authors",
    "IV": "Right answers in the best cell, by number of authors",
    "V": "Accuracy in percent, 5 authors",
    "VI": "Confusion matrix at n=5, L=1100 (true authors in rows)",
    "voting": "Right answers by weighted voting",
}


@dataclass(frozen=True, slots=True)
class Figure:
    table: str
    row: str
    column: str
    ours: int
    published: int

    def __str__(self) -> str:
        return f"{self.ours}" if self.ours == self.published else f"{self.ours} ({self.published})"


@dataclass(frozen=True, kw_only=True)
class CngTables(Result):
    figures: tuple[Figure, ...]
    grid: GridResult = field(metadata=UNLISTED, repr=False)

    def of_table(self, table: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.table == table]

    def summary(self) -> list[str]:
        return [
            "Where our figure differs, the published one follows in brackets.",
            SELECTION_CAUTION,
        ]

    def tables(self) -> list[Table]:
        marks = self.grid.marks_by_authors()
        *numbered, voting = map(self._table, TITLES)
        return [*numbered, replace(marks, title=f"Table VII. {marks.title}"), voting]

    def _table(self, name: str) -> Table:
        figures = self.of_table(name)
        title = TITLES[name] if name == "voting" else f"Table {name}. {TITLES[name]}"
        equal = sum(figure.ours == figure.published for figure in figures)
        note = f"{equal} of {len(figures)} equal the published figure."
        if name in ("III", "V"):
            grid = next(
                g for g in self.grid.by_authors if g.authors == (10 if name == "III" else 5)
            )
            pairs = zip(grid.cells, figures, strict=True)
            entries = {(cell.n, cell.L): f"{figure}{SIGNS[cell.mark]}" for cell, figure in pairs}
            return matrix(entries, title, f"{note}   {LEGEND}")
        rows: dict[str, list[str]] = {}
        for figure in figures:
            rows.setdefault(figure.row, []).append(str(figure))
        columns = dict.fromkeys(figure.column for figure in figures)
        return Table(["", *columns], [[row, *cells] for row, cells in rows.items()], title, note)

    def flat_table(self) -> Table:
        return Table(
            ["table", "row", "column", "ours", "published"],
            [[f.table, f.row, f.column, f.ours, f.published] for f in self.figures],
        )
