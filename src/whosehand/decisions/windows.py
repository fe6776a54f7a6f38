"""Stretches of equal length along a text."""

import re
from itertools import pairwise

from whosehand.corpus import Document
from whosehand.errors import InputError, OptionError

MOST_WINDOWS = 5000
_SHORTEST_TEXT, _SHORTEST_WINDOW = 1000, 200
_REACH = 40
_SPACE = re.compile(r"\s")


def window_and_step(document: Document, window: int | None, step: int | None) -> tuple[int, int]:
    """Those given, checked, or else defaults for the text's length."""
    length = len(document.text)
    if not document.text.strip():
        raise InputError(f"{document.id} is empty. Check that it is the right file.")
    if length < _SHORTEST_TEXT:
        raise InputError(
            f"{document.id} has {length:,} characters, and rolling needs {_SHORTEST_TEXT:,}. "
            "Use 'attribute'."
        )
    if window is None:
        window = int(float(f"{min(max(length / 20, 2000), 20_000, length / 4):.2g}"))
    if not _SHORTEST_WINDOW <= window <= length:
        raise OptionError(
            f"--window must be from {_SHORTEST_WINDOW} characters to the {length:,} of "
            f"{document.id}, not {window:,}.",
            "window",
        )
    least = (length - window) // (MOST_WINDOWS - 1) + 1
    if step is None:
        step = max(window // 4, least)
    if step < least:
        raise OptionError(
            f"That makes over {MOST_WINDOWS:,} windows. Give --step {least} or more.", "step"
        )
    return int(window), int(step)


def windows(text: str, size: int, step: int) -> list[tuple[int, int]]:
    """Spans of about `size` characters, one every `step`, the last ending with the text."""
    last = max(len(text) - size, 0)
    starts = [*range(0, last, step), last]
    if len(starts) > 2 and last - starts[-2] < min(step / 2, size - step):
        del starts[-2]
    return [(between_words(text, start), between_words(text, start + size)) for start in starts]


def tiles(text: str, start: int, end: int, size: int) -> list[tuple[int, int]]:
    """Spans of about `size` characters that fill a stretch without overlapping."""
    count = max(round((end - start) / size), 1)
    inner = (between_words(text, start + (end - start) * n // count) for n in range(1, count))
    return list(pairwise(sorted({start, *(min(cut, end) for cut in inner), end})))


def between_words(text: str, position: int) -> int:
    """The next place that does not split a word, if there is one nearby."""
    if not 0 < position < len(text):
        return min(position, len(text))
    space = _SPACE.search(text, position - 1, position + _REACH)
    return space.end() if space else position
