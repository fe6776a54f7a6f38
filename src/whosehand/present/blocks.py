"""What a view is, and the blocks that it makes. The templates know these, and no results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from whosehand.present.table import Table
from whosehand.results.base import Result
from whosehand.wording import short_names
lazy from whosehand.present.charts.canvas import Plate, styled


class Chart(NamedTuple):
    name: str
    drawer: str
    """As "module.function" under `charts`: named, so that matplotlib loads only to draw."""
    arguments: tuple[Any, ...]
    caption: str = ""
    """A chart without one stays off the page, where a table already shows the same."""

    def figure(self) -> Plate:
        module, function = self.drawer.split(".")
        draw = getattr(import_module(f"whosehand.present.charts.{module}"), function)
        with styled():
            figure: Plate = draw(*self.arguments)
        return figure


class Caution(NamedTuple):
    text: str


class Partial(NamedTuple):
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


Block = str | Caution | Table | Chart | Partial | Section
KeyFigures = Mapping[str, str | None]
"""Values by their meanings. One without a value is left out."""


class View[R: Result]:
    """A result in words. A terminal shows `tables` and `summary`, and a report all the rest."""

    subject = "Report"
    checks_first = False

    def __init__(self, result: R, short: bool = False) -> None:
        self.result, self.short = result, short

    def flat_table(self) -> Table:
        """The one table for a spreadsheet."""
        raise NotImplementedError

    def tables(self) -> list[Table]:
        return [self.flat_table()]

    def summary(self) -> list[str]:
        return []

    def headline(self) -> str:
        return f"The result of {self.result.run.command or 'an analysis'}"

    def lead(self) -> list[str]:
        """The sentences under the headline, which they do not say again."""
        return self.summary()

    def colour(self) -> str | None:
        """That of the author whom the headline names."""
        return None

    def key_figures(self) -> KeyFigures:
        return {}

    def sections(self) -> list[Section]:
        return [Section("Tables", self.tables())]

    def named(self, documents: Sequence[str]) -> list[str]:
        return short_names(documents) if self.short else list(documents)


def charts_in(blocks: Sequence[Block]) -> Iterator[Chart]:
    for block in blocks:
        if isinstance(block, Chart):
            yield block
        elif isinstance(block, Section):
            yield from charts_in(block.blocks)
