"""What a report is made of. The templates know these, and nothing about results."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from whosehand.results.table import Table

if TYPE_CHECKING:
    from whosehand.report.charts.canvas import Plate


@dataclass(frozen=True)
class Chart:
    name: str
    drawer: str
    """As "module.function" under `report.charts`: named, so that matplotlib loads only to draw."""
    arguments: tuple[Any, ...]
    caption: str = ""
    """A chart without one stays off the page, where a table already shows the same."""

    def figure(self) -> Plate:
        from whosehand.report.charts.canvas import styled

        module, function = self.drawer.split(".")
        draw = getattr(import_module(f"whosehand.report.charts.{module}"), function)
        with styled():
            figure: Plate = draw(*self.arguments)
        return figure


@dataclass(frozen=True)
class Mark:
    """What decorates one row of a table."""

    colour: str | None = None
    share: float | None = None
    """The length of a bar, from 0 to 1."""
    anchor: str | None = None


@dataclass(frozen=True)
class MarkedTable:
    table: Table
    marks: Sequence[Mark]
    swatch_column: str = ""
    bar_column: str = ""


@dataclass(frozen=True)
class Caution:
    text: str


@dataclass(frozen=True)
class Partial:
    """A block with a template of its own."""

    template: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    anchor: str = ""
    aside: str = ""
    folded: bool = False
    printed: bool = True
    """Whether it is printed even when folded."""


Block = str | Caution | Table | MarkedTable | Chart | Partial | Section


@dataclass(frozen=True)
class Page:
    subject: str
    headline: str
    lead: Sequence[str]
    sections: Sequence[Section]
    key_figures: Sequence[tuple[str | None, str]] = ()
    """Values and what they are. One without a value is left out."""
    colour: str | None = None
    """That of the author whom the headline names."""
    checks_first: bool = False

    def charts(self) -> list[Chart]:
        return list(_charts(self.sections))


def _charts(blocks: Sequence[Block]) -> Iterator[Chart]:
    for block in blocks:
        if isinstance(block, Chart):
            yield block
        elif isinstance(block, Section):
            yield from _charts(block.blocks)
