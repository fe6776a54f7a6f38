"""Cutting passages out of a text."""

from collections.abc import Sequence
from itertools import pairwise


def even_bounds(length: int, parts: int) -> list[int]:
    parts = max(parts, 1)
    return [length * part // parts for part in range(parts + 1)]


def blocks(text: str, number: int) -> list[str]:
    return [text[start:end] for start, end in pairwise(even_bounds(len(text), number))]


def excerpted(text: str, most: int) -> str:
    """The text, or ten passages from across it that add up to `most` characters."""
    if len(text) <= most:
        return text
    return " ".join(block[: most // 10] for block in blocks(text, 10))


def passage(text: str, size: int, length: int, place: float) -> str:
    """About `length` of a text's `size` visible characters, from `place` (0 to 1) in it."""
    width = min(round(len(text) * length / max(size, 1)), len(text))
    start = round((len(text) - width) * place)
    return text[start : start + width]


def evenly[T](items: Sequence[T], most: int, shift: float = 0.5) -> list[T]:
    """At most so many items, evenly spaced. `shift` places each within its stretch."""
    if len(items) <= most:
        return list(items)
    return [items[int(len(items) * (index + shift) / most)] for index in range(most)]


def dealt(texts: Sequence[str], hands: int) -> list[list[str]]:
    """Given out in turn, like cards. With too few texts, the last hands are empty."""
    return [list(texts[first::hands]) for first in range(hands)]
