"""A table of results, and its forms for a terminal, a spreadsheet and pandas."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from math import floor, log10
from typing import Any, NamedTuple

lazy from rich.cells import cell_len

from whosehand.errors import WhosehandError
from whosehand.wording import printable

Cell = str | int | float | None

_PERCENTAGE = re.compile(r"[<>]?[\d.]+%")
_FORMULA_STARTS = ("=", "+", "-", "@")


class Mark(NamedTuple):
    """What decorates one row of a table in a report."""

    colour: str | None = None
    share: float | None = None
    """The length of a bar, from 0 to 1."""
    anchor: str | None = None


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    note: str = ""
    formats: Mapping[str, str] = field(default_factory=dict)
    """For columns of numbers, even those written out. Other floats get three decimals."""
    marks: Sequence[Mark] = ()
    swatch: str | None = None
    bar: str | None = None

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, Cell]], **more: Any) -> Table:
        """From rows that name their columns. A column with nothing in it is left out."""
        cells = [list(row.values()) for row in rows]
        return cls(list(rows[0]) if rows else [], cells, **more).without_empty_columns()

    @classmethod
    def of_fields(cls, records: Sequence[Any]) -> Table:
        """From dataclasses of one kind, with a column for each field."""
        names = [entry.name for entry in fields(records[0])]
        return cls(names, [[getattr(record, name) for name in names] for record in records])

    def marked(
        self, marks: Sequence[Mark], swatch: str | None = None, bar: str | None = None
    ) -> Table:
        """With each row's colour in the column `swatch`, and its bar after the column `bar`."""
        return replace(self, marks=marks, swatch=swatch, bar=bar)

    def cut(self, most: int) -> Table:
        if len(self.rows) <= most:
            return self
        note = f"The first {most:,} of {len(self.rows):,} rows. --format csv gives them all."
        return replace(self, rows=self.rows[:most], note=f"{note} {self.note}".strip())

    def without_empty_columns(self) -> Table:
        kept = [i for i in range(len(self.columns)) if any(r[i] is not None for r in self.rows)]
        rows = [[row[index] for index in kept] for row in self.rows]
        return replace(self, columns=[self.columns[index] for index in kept], rows=rows)

    def shown_rows(self) -> list[list[str]]:
        """The cells as a reader sees them."""
        formats = [self.formats.get(column) for column in self.columns]
        return [list(map(_shown, row, formats, strict=True)) for row in self.rows]

    def numeric_columns(self) -> list[bool]:
        return [
            column in self.formats or not any(_is_words(row[index]) for row in self.rows)
            for index, column in enumerate(self.columns)
        ]

    def to_text(self) -> str:
        lines = [[printable(column) for column in self.columns], *self.shown_rows()]
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        numeric = self.numeric_columns()
        body = [
            "  ".join(map(_padded, line, widths, numeric, strict=True)).rstrip() for line in lines
        ]
        return "\n".join(filter(None, [printable(self.title), *body, printable(self.note)]))

    def to_csv(self) -> str:
        stream = io.StringIO()
        csv.writer(stream, lineterminator="\n").writerows(
            map(_inert, row) for row in [self.columns, *self.rows]
        )
        return stream.getvalue()

    def to_frame(self) -> Any:
        try:
            import pandas
        except ImportError as error:
            message = "to_frame() needs pandas. Run 'pip install pandas', or use to_csv()."
            raise WhosehandError(message) from error
        return pandas.DataFrame(self.rows, columns=self.columns)


def decimals(largest: float, figures: int) -> int:
    """The decimal places that give a column's largest number so many significant figures."""
    return max(0, figures - 1 - floor(log10(largest))) if largest > 0 else 0


def _shown(cell: Cell, specification: str | None) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return printable(cell)
    return format(cell, specification or (".3f" if isinstance(cell, float) else ","))


def _is_words(cell: Cell) -> bool:
    return isinstance(cell, str) and not _PERCENTAGE.fullmatch(cell)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return cell_len(text)


def _padded(text: str, width: int, right: bool) -> str:
    gap = " " * (width - _width(text))
    return gap + text if right else text + gap


def _inert(cell: Cell) -> Cell:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
