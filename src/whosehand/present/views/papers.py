"""`reproduce` in words: the two papers' tables, ours beside the published ones."""

from dataclasses import replace
from statistics import fmean

from whosehand.present.blocks import View
from whosehand.present.table import Cell, Table
from whosehand.present.views.grids import LEGEND, SELECTION_CAUTION, SIGNS, matrix, standings
from whosehand.results.papers import PROTOCOLS, CngTables, PositionalTables

_TITLES = {
    "I": "Size in bytes",
    "II": "Size in words",
    "III": "Accuracy in percent, 10 authors",
    "IV": "Right answers in the best cell, by number of authors",
    "V": "Accuracy in percent, 5 authors",
    "VI": "Confusion matrix at n=5, L=1100 (true authors in rows)",
    "voting": "Right answers by weighted voting",
}
_AUTHORS = {"III": 10, "V": 5}


class CngPaperView(View[CngTables]):
    def summary(self) -> list[str]:
        return [
            "Where our figure differs, the published one follows in brackets.",
            SELECTION_CAUTION,
        ]

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.figures)

    def tables(self) -> list[Table]:
        marks = standings(self.result.grid.by_authors)
        *numbered, voting = map(self._table, _TITLES)
        return [*numbered, replace(marks, title=f"Table VII. {marks.title}"), voting]

    def _table(self, name: str) -> Table:
        figures = self.result.of_table(name)
        title = _TITLES[name] if name == "voting" else f"Table {name}. {_TITLES[name]}"
        equal = sum(figure.ours == figure.published for figure in figures)
        note = f"{equal} of {len(figures)} equal the published figure."
        shown = [f"{f.ours}" + f" ({f.published})" * (f.ours != f.published) for f in figures]
        if name in _AUTHORS:
            grid = next(g for g in self.result.grid.by_authors if g.authors == _AUTHORS[name])
            entries = {
                (c.n, c.L): s + SIGNS[c.mark] for c, s in zip(grid.cells, shown, strict=True)
            }
            return matrix(entries, title, f"{note}   {LEGEND}")
        rows: dict[str, list[str]] = {}
        for figure, entry in zip(figures, shown, strict=True):
            rows.setdefault(figure.row, [figure.row]).append(entry)
        columns = dict.fromkeys(figure.column for figure in figures)
        return Table(["", *columns], list(rows.values()), title, note)


class PositionalPaperView(View[PositionalTables]):
    def summary(self) -> list[str]:
        result = self.result
        return [
            f"{result.texts:,} texts, each a third of a work or of a group of works, were judged "
            f"against each of {len(result.authors):,} authors. These are not the paper's novels.",
            *(
                f"With {words}, mean accuracy is {self._mean('initial', protocol):.1%} for "
                f"initial n-grams and {self._mean('final', protocol):.1%} for final ones."
                for protocol, words in PROTOCOLS.items()
            ),
            "A threshold that is set on the judged texts can never reject a true author, so only "
            "the held-out figures say what to expect on new texts.",
        ]

    def _mean(self, *setting: str) -> float:
        return fmean(c.accuracy for c in self.result.cells if (c.position, c.protocol) == setting)

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.cells)

    def tables(self) -> list[Table]:
        return list(map(self._table, dict.fromkeys(cell.table for cell in self.result.cells)))

    def _table(self, number: int) -> Table:
        rows: list[list[Cell]] = []
        for protocol in PROTOCOLS:
            cells = [c for c in self.result.cells if (c.table, c.protocol) == (number, protocol)]
            for measure in ("accuracy", "true_accepted", "others_rejected"):
                label = f"{protocol} protocol: {measure.replace('_', ' ')}"
                rows.append([label, *(100 * getattr(cell, measure) for cell in cells)])
        rows.append(["published, on other novels", *(100 * cell.published for cell in cells)])
        sizes = [f"L={cell.L}" for cell in cells]
        title = f"Table {number}: {cells[0].position} {cells[0].n}-grams, in percent"
        return Table(["", *sizes], rows, title, formats=dict.fromkeys(sizes, ".1f"))
