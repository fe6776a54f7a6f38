"""Long lists, searched and shown a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whosehand.reading import normalised
from whosehand.web.rows import Row


class Kind(NamedTuple):
    title: str
    holds: Callable[[Row], bool]


KINDS = {
    "": Kind("Texts and bad files", lambda row: not row.text.correction.is_removed),
    "bare": Kind("Texts with no author", lambda row: row.text.is_used and not row.author),
    "bad": Kind("Bad files", lambda row: row.text.is_bad),
    "removed": Kind("Removed texts", lambda row: row.text.correction.is_removed),
}


@dataclass(frozen=True)
class Page[T]:
    items: Sequence[T]
    start: int
    size: int
    total: int


@dataclass(frozen=True)
class Listing:
    """What the user has asked to see of one list."""

    find: str = ""
    kind: str = ""
    in_words: bool = False
    """Whether to search the texts themselves, as well as their names and authors."""
    start: int = 0

    def rows(self, rows: Sequence[Row]) -> list[Row]:
        def searched(row: Row) -> str:
            words = row.text.document.text if self.in_words else ""
            return f"{row.name}\n{row.author or ''}\n{words}"

        return self.found(list(filter(KINDS[self.kind].holds, rows)), searched)

    def found[T](self, items: list[T], searched: Callable[[T], str]) -> list[T]:
        if not (wanted := normalised(self.find.strip()).casefold()):
            return items
        return [item for item in items if wanted in normalised(searched(item)).casefold()]

    def page[T](self, items: Sequence[T], size: int) -> Page[T]:
        start = max(0, min(self.start, (len(items) - 1) // size * size))
        return Page(items[start : start + size], start, size, len(items))
