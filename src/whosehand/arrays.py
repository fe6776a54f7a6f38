"""Array types, and the few operations on sorted and ragged arrays that NumPy lacks."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def run_bounds(ordered: Array) -> Array:
    """Where each run of equal values starts, and last of all the array's length."""
    changes = np.ones(len(ordered) + 1, bool)
    changes[1:-1] = ordered[1:] != ordered[:-1]
    return changes.nonzero()[0]


def count_keys(keys: Array, dtype: type = np.intp) -> tuple[Array, Array]:
    """The distinct keys in ascending order, and their counts. Sorts `keys` in place."""
    keys.sort()
    bounds = run_bounds(keys)
    counts: Array = np.empty(len(bounds) - 1, dtype)
    return keys.take(bounds[:-1]), np.subtract(bounds[1:], bounds[:-1], counts, casting="unsafe")


def hash_ranks(hashes: Array) -> tuple[Array, int]:
    """Each 64-bit hash's place among the distinct ones in ascending order, and their number.

    A table of their first bits places nearly all, several times as fast as `np.unique`.
    """
    ordered = np.sort(hashes)
    distinct = ordered[run_bounds(ordered)[:-1]]
    bits = len(distinct).bit_length() + 2
    table, shift = np.zeros(1 << bits, np.int32), np.uint64(64 - bits)
    table[(distinct >> shift).view(np.int64)] = np.arange(len(distinct))
    ranks = table.take(np.right_shift(hashes, shift, out=ordered).view(np.int64)).astype(np.intp)
    missed = np.flatnonzero(distinct.take(ranks, out=ordered, mode="clip") != hashes)
    ranks[missed] = distinct.searchsorted(hashes[missed])
    return ranks, len(distinct)


def are_bounds(bounds: Array, entries: int) -> bool:
    """Whether `bounds` ascend, and stay within an array of so many `entries`."""
    is_within = 0 <= bounds.min(initial=0) <= bounds.max(initial=0) <= entries
    return bool(is_within and (bounds[1:] >= bounds[:-1]).all())


def ranges(starts: Array, lengths: Array) -> Array:
    """`range(start, start + length)` for each pair, joined."""
    ends = lengths.cumsum()
    joined: Array = (starts - ends + lengths).repeat(lengths)
    joined += np.arange(len(joined))
    return joined


def first_linked(size: int, pairs: Iterable[tuple[int, int]]) -> list[int]:
    """For each index below `size`, the lowest that a chain of pairs leads to (union-find)."""
    parents = list(range(size))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    for pair in pairs:
        low, high = sorted(map(root, pair))
        parents[high] = low
    return list(map(root, range(size)))


def locate(vocabulary: Array, keys: Array) -> tuple[Array, Array]:
    """The indices of the keys that a sorted vocabulary holds, and their places in it."""
    if not len(vocabulary):
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    places = vocabulary.searchsorted(keys)
    found = (vocabulary.take(places, mode="clip") == keys).nonzero()[0]
    return found, places[found]


def values_of(keys: Array, vocabulary: Array, values: Array) -> Array:
    """The value that a sorted vocabulary has for each key, or zero."""
    found, places = locate(vocabulary, keys)
    looked_up = np.zeros(len(keys))
    looked_up[found] = values[places]
    return looked_up
