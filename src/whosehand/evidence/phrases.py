"""Naming texts and authors in a finding, however many there are."""

from collections.abc import Iterable


def listed(names: Iterable[str], limit: int = 3) -> str:
    """The first few in words: "a, b, c and 7 more"."""
    every = list(names)
    shown = every if len(every) <= limit + 1 else [*every[:limit], f"{len(every) - limit:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)
