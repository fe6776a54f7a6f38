"""The short lines that open or close a text, where a name, a class or a telephone number stands.

They are too short to be templates anywhere else: in the midst of a chat, "ok" is style.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from whosehand.cleaning.stretches import SHORTEST_SENTENCE

_REACH, _MOST_LINES = 600, 10
_SHORT_LINE = 3 * SHORTEST_SENTENCE
"""Characters, digits and marks among them."""


class Edge(NamedTuple):
    """From a short line to the nearer end of its text."""

    hash: int
    start: int
    end: int


def edges(text: str) -> Iterator[Edge]:
    if "\n" not in text:
        return
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    for key, size in _blocks(text[start : start + _REACH].split("\n")[:-1]):
        yield Edge(key, start, start + size)
    for key, size in _blocks(text[max(start, end - _REACH) : end].split("\n")[:0:-1]):
        yield Edge(key, end - size, end)


def _blocks(lines: list[str]) -> Iterator[tuple[int, int]]:
    """For each short line, a hash of the letters as far as it, and the length they span."""
    size = -1
    for number, line in enumerate(lines := lines[:_MOST_LINES], 1):
        size += len(line) + 1
        if len(line.strip()) <= _SHORT_LINE and any(map(str.isalpha, line)):
            yield _hash(lines[:number]), size


def _hash(lines: Iterable[str]) -> int:
    letters = "".join(filter(str.isalpha, "".join(lines))).casefold()
    return int.from_bytes(blake2b(letters.encode(), digest_size=8).digest())
