"""A table of results, and its forms for a terminal, a spreadsheet and a notebook."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from whosehand.wording import printable

Cell = str | int | float | None

_NOTEBOOK_ROWS = 200
_PERCENTAGE = re.compile(r"[<>]?[\d.]+%")
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    note: str = ""
    formats: Mapping[str, str] = field(default_factory=dict)
    """A format specification for the numbers of a column. Other floats get three decimals."""

    def without_empty_columns(self) -> Table:
        kept = [i for i in range(len(self.columns)) if any(r[i] is not None for r in self.rows)]
        rows = [[row[index] for index in kept] for row in self.rows]
        return replace(self, columns=[self.columns[index] for index in kept], rows=rows)

    def shown_rows(self) -> list[list[str]]:
        """The cells as a reader sees them."""
        formats = [self.formats.get(column) for column in self.columns]
        return [list(map(_shown, row, formats)) for row in self.rows]

    def numeric_columns(self) -> list[bool]:
        return [
            not any(_is_words(row[index]) for row in self.rows)
            for index in range(len(self.columns))
        ]

    def to_text(self) -> str:
        lines = [[printable(column) for column in self.columns], *self.shown_rows()]
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        numeric = self.numeric_columns()
        body = ["  ".join(map(_padded, line, widths, numeric)).rstrip() for line in lines]
        return "\n".join(filter(None, [printable(self.title), *body, printable(self.note)]))

    def to_csv(self) -> str:
        stream = io.StringIO()
        csv.writer(stream, lineterminator="\n").writerows(
            map(_inert, row) for row in [self.columns, *self.rows]
        )
        return stream.getvalue()

    def to_html(self) -> str:
        from html import escape

        def line(tag: str, cells: Sequence[str]) -> str:
            return "<tr>" + "".join(f'<{tag} dir="auto">{escape(c)}</{tag}>' for c in cells)

        body = "".join(line("td", row) for row in self.shown_rows()[:_NOTEBOOK_ROWS])
        hidden = len(self.rows) - _NOTEBOOK_ROWS
        note = f"{hidden} more rows. {self.note}" if hidden > 0 else self.note
        return (
            f"<table><caption>{escape(self.title)}</caption>{line('th', self.columns)}{body}"
            f"</table><p>{escape(note)}</p>"
        )


def _shown(cell: Cell, specification: str | None) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return printable(cell)
    return format(cell, specification or (".3f" if isinstance(cell, float) else ""))


def _is_words(cell: Cell) -> bool:
    return isinstance(cell, str) and not _PERCENTAGE.fullmatch(cell)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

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
