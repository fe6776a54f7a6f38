"""Exact n-gram counts of bytes, characters, words, and positions within words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array, count_keys, ranges, run_bounds
from whosehand.errors import InputError
from whosehand.features.letters import folded_letters, lacks_spaces, spelled_words, word_bounds
from whosehand.features.spec import NgramSpec
from whosehand.features.spelling import Spelling
from whosehand.features.windows import KEY_BYTES, count_windows, packed

_BLOCK = 1 << 21


@dataclass(frozen=True)
class Counts:
    """N-grams in ascending order, and how often each occurs.

    Keys are integers for up to 8 bytes, byte strings for more, and otherwise strings.
    """

    keys: Array
    counts: Array
    total: int
    """The number of all n-grams in the text, kept or not."""

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def frequencies(self) -> Array:
        return self.counts / max(self.total, 1)

    def ranking(self) -> Array:
        """Indices from the most frequent down, ties in ascending n-gram order."""
        highest = self.counts.max(initial=0)
        # The stable sort of a narrow integer type is a radix sort.
        return np.argsort(
            (highest - self.counts).astype(np.min_scalar_type(highest)), kind="stable"
        )

    def top(self, L: int) -> Counts:
        """The profile: the L most frequent n-grams."""
        if len(self) <= L:
            return self
        keep = np.zeros(len(self), bool)
        keep[self.ranking()[:L]] = True
        kept = keep.nonzero()[0]
        return Counts(self.keys[kept], self.counts[kept], self.total)


def merged(parts: Sequence[Counts]) -> Counts:
    if len(parts) == 1:
        return parts[0]
    keys = np.concatenate([part.keys for part in parts])
    order = keys.argsort(kind="stable")  # which merges the sorted runs that it finds
    keys = keys[order]
    firsts = run_bounds(keys)[:-1]
    counts = np.add.reduceat(np.concatenate([part.counts for part in parts])[order], firsts)
    return Counts(keys[firsts], counts, sum(part.total for part in parts))


def count(text: str | Iterable[str], spec: NgramSpec) -> Counts:
    """Count a text, or the consecutive blocks of one, in memory that the vocabulary bounds."""
    if isinstance(text, str) and len(text) <= _BLOCK:
        return _count_block(text, spec, None)[0]
    parts: list[Counts] = []
    carried = None
    for block in _blocks([text] if isinstance(text, str) else text, spec):
        counts, carried = _count_block(block, spec, carried)
        parts.append(counts)
        # Merging only once the new parts outweigh the old keeps the total work near linear.
        if sum(map(len, parts[1:])) > len(parts[0]):
            parts = [merged(parts)]
    return merged(parts)


def profile_of(text: str | Iterable[str], spec: NgramSpec, L: int) -> Counts:
    return count(text, spec).top(L)


def readable(keys: Array, spec: NgramSpec) -> list[str]:
    """Keys as text. A byte that is only part of a character is written as \\xNN."""
    if spec.unit != "byte":
        width = spec.n if spec.unit == "char" else 0  # NumPy drops trailing zeros
        return [key.ljust(width, "\0") for key in keys.tolist()]
    return [key.decode("utf-8", "backslashreplace") for key in key_bytes(keys, spec.n)]


def key_bytes(keys: Array, n: int) -> list[bytes]:
    return [key.to_bytes(n) if n <= KEY_BYTES else key.ljust(n, b"\0") for key in keys.tolist()]


def _blocks(parts: Iterable[str], spec: NgramSpec) -> Iterator[str]:
    """Blocks of bounded size, which end between words where words matter."""
    needs_words = spec.unit == "word" or spec.position != "any"
    rest = ""
    for part in parts:
        for start in range(0, len(part), _BLOCK):
            block = rest + part[start : start + _BLOCK]
            cut = (max(block.rfind(" "), block.rfind("\n")) + 1 if needs_words else 0) or len(block)
            rest = block[cut:]
            yield block[:cut]
    yield rest


_Units = bytes | str | list[str]


def _count_block(text: str, spec: NgramSpec, carried: _Units | None) -> tuple[Counts, _Units]:
    """Count the block after the units carried from the last one, and give those to carry on."""
    units: _Units
    if spec.position != "any":
        units, (keys, counts) = "", _count_in_words(text, spec)
    elif spec.unit == "byte":
        units = (carried if isinstance(carried, bytes) else b"") + text.encode("utf-8", "replace")
        keys, counts = _count_bytes(units, spec.n)
    elif spec.unit == "char":
        units = (carried if isinstance(carried, str) else "") + text
        keys, counts = _count_spelled(Spelling.of_text(units), spec.n)
    else:
        spelling = spelled_words(
            (" ".join(carried) + " " if isinstance(carried, list) else "") + text
        )
        units = [spelling.alphabet[word] for word in spelling.symbols[-spec.n :]]
        keys, counts = _count_spelled(spelling, spec.n, separator=" ")
    return Counts(keys, counts, int(counts.sum())), units[max(len(units) - spec.n + 1, 0) :]


def _count_bytes(data: bytes, n: int) -> tuple[Array, Array]:
    if n <= KEY_BYTES:
        return count_keys(packed(data, n))
    rows, counts = count_windows(np.frombuffer(data, np.uint8), n)
    return rows.view(f"S{n}").ravel(), counts


def _count_spelled(
    spelling: Spelling, n: int, starts: Array | None = None, separator: str = ""
) -> tuple[Array, Array]:
    rows, counts = count_windows(spelling.symbols, n, starts)
    alphabet = np.array(spelling.alphabet, str)
    if not separator and alphabet.dtype == "U1":
        return alphabet.take(rows).view(f"U{n}").ravel(), counts
    keys = alphabet[rows[:, 0]]
    for column in range(1, n):
        keys = keys + separator + alphabet[rows[:, column]]
    if separator:
        return keys, counts
    # Letters with marks sort differently one by one than joined.
    order = keys.argsort(kind="stable")
    return keys[order], counts[order]


def _count_in_words(text: str, spec: NgramSpec) -> tuple[Array, Array]:
    if lacks_spaces(text):
        raise InputError(
            f"--position {spec.position} needs words, but the text that begins {text[:20]!r} has "
            "no spaces between them. Use --position any --unit char, or the default method."
        )
    letters = folded_letters(text)
    begins, ends = word_bounds(letters)
    if spec.position == "medial":
        begins, ends = begins + 1, ends - 1
    long_enough = (ends - begins >= spec.n).nonzero()[0]
    if spec.position == "initial":
        starts = begins[long_enough]
    elif spec.position == "final":
        starts = ends[long_enough] - spec.n
    else:
        starts = ranges(begins[long_enough], (ends - begins)[long_enough] - spec.n + 1)
    return _count_spelled(letters, spec.n, starts)
