"""The n-grams of one size in one view: counted for many pieces at once, chosen and weighted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array, are_bounds, count_keys, locate, ranges, run_bounds
from whosehand.features.views import Stream

_ROW_BITS = 16
_VARIANCE_FLOOR = 0.05
"""Keeps the rarest n-grams from outweighing all others."""


@dataclass(frozen=True)
class Columns:
    """A sparse table with pieces in rows, stored column by column."""

    labels: Array
    """For each column, its n-gram or its place in a vocabulary."""
    bounds: Array
    rows: Array
    values: Array

    def is_sound(self) -> bool:
        return are_bounds(self.bounds, len(self.rows))

    @property
    def sizes(self) -> Array:
        return self.bounds[1:] - self.bounds[:-1]

    @classmethod
    def summed(cls, tables: Sequence[Columns]) -> Columns:
        if len(tables) == 1:
            return tables[0]
        keys = np.concatenate([table.entry_keys() for table in tables])
        order = keys.argsort(kind="stable")  # which merges the sorted runs
        firsts = run_bounds(keys := keys.take(order))[:-1]
        values = np.concatenate([table.values for table in tables]).take(order)
        return cls.of_entries(keys.take(firsts), np.add.reduceat(values, firsts))

    @classmethod
    def of_entries(cls, keys: Array, values: Array, row_bits: int = _ROW_BITS) -> Columns:
        """From ascending keys, each a label followed by a row, which are overwritten."""
        rows = keys.astype(np.uint16) & (1 << row_bits) - 1
        keys >>= row_bits
        bounds = run_bounds(keys)
        return cls(keys[bounds[:-1]], bounds, rows, values)

    def entry_keys(self) -> Array:
        """Each entry's label in 48 bits, followed by its row in 16."""
        keys = (self.labels.astype(np.uint64) << _ROW_BITS).repeat(self.sizes)
        keys |= self.rows.astype(np.uint16, copy=False)
        return keys

    def entries(self, columns: Array) -> Array:
        starts = self.bounds.take(columns).astype(np.intp)
        return ranges(starts, self.bounds.take(columns + 1) - starts)

    def selected(self, columns: Array, labels: Array | None = None) -> Columns:
        """Only the ascending `columns`, under new `labels` if any are given."""
        sizes = self.sizes
        wanted = np.zeros(len(sizes), bool)
        wanted[columns] = True
        entries = wanted.repeat(sizes).nonzero()[0]
        return Columns(
            self.labels[columns] if labels is None else labels,
            np.concatenate([[0], sizes[columns].cumsum()]),
            self.rows.take(entries),
            self.values.take(entries),
        )

    def dense(self, columns: Array, rows: int) -> Array:
        """Some columns, each as a row of the result."""
        entries = self.entries(columns)
        sizes = self.bounds.take(columns + 1) - self.bounds.take(columns)
        places = (np.arange(len(columns)) * rows).repeat(sizes) + self.rows.take(entries)
        table = np.zeros(len(columns) * rows, np.float32)
        table[places] = self.values.take(entries)
        return table.reshape(-1, rows)

    def grouped(self, groups: Array, values: Array | None = None) -> Columns:
        """With a row for each group of rows, holding the sum of `values`, or else 1."""
        own, starts = self.group_starts(groups)
        firsts = starts.nonzero()[0]
        sums = np.ones(len(firsts), "f4") if values is None else np.add.reduceat(values, firsts)
        return Columns(self.labels, firsts.searchsorted(self.bounds), own.take(firsts), sums)

    def compact(self) -> Columns:
        """Whole numbers, in the smallest types that hold them."""
        rows, values = (
            array.astype(np.min_scalar_type(int(array.max(initial=0))))
            for array in (self.rows, self.values)
        )
        return Columns(self.labels, self.bounds.astype(np.int32), rows, values)

    def sums(self, values: Array) -> Array:
        """The sum, in each column, of one value for each entry."""
        return np.add.reduceat(values, self.bounds[:-1])

    def group_starts(self, groups: Array) -> tuple[Array, Array]:
        """Each entry's group, and whether it is the group's first in its column.

        `groups` has a number for each row, and equal numbers must be neighbours.
        """
        own = groups.take(self.rows)
        starts = np.ones(len(own), bool)
        starts[1:] = own[1:] != own[:-1]
        starts[self.bounds[:-1]] = True
        return own, starts


def weighted_sums(table: Columns, weights: Array, pieces: int) -> Array:
    """The table times `weights`, which has a row for each label.

    Piece by piece, so that a piece's sum cannot depend on the others.
    """
    order = table.rows.argsort(kind="stable")
    places, values = table.labels.repeat(table.sizes).take(order), table.values.take(order)
    sums = np.zeros((pieces, weights.shape[1]), np.float32)
    start = 0
    for row, end in zip(
        sums, np.bincount(table.rows, minlength=pieces).cumsum().tolist(), strict=True
    ):
        own = weights.take(places[start:end], axis=0).astype(np.float32, copy=False)
        np.dot(values[start:end], own, out=row)
        start = end
    return sums


def windows(stream: Stream, n: int, dtype: type = np.uint64) -> Array:
    """The key of the n-gram that begins at each symbol, whether or not it fits in its piece."""
    keys: Array = stream.symbols.astype(dtype)
    for offset in range(1, n):
        keys <<= stream.bits
        keys[:-offset] |= stream.symbols[offset:]
    return keys


def count_pieces(stream: Stream, n: int) -> Columns:
    """One sort of n-gram and piece together gives the whole table. In 32 bits it takes half."""
    bits, row_bits = (
        int(stream.symbols.max(initial=0)).bit_length(),
        len(stream.lengths).bit_length(),
    )
    if n * bits + row_bits > 32:
        return _counted(stream, n, _ROW_BITS, np.uint64)
    counted = _counted(replace(stream, bits=bits), n, row_bits, np.uint32)
    labels = np.zeros(len(counted.labels), np.uint64)
    for symbols in unpacked(counted.labels, n, bits):
        labels = labels << stream.bits | symbols
    return replace(counted, labels=labels)


def _counted(stream: Stream, n: int, row_bits: int, dtype: type) -> Columns:
    keys, no_window = windows(stream, n, dtype), np.iinfo(dtype).max
    keys <<= row_bits
    keys |= np.arange(len(stream.lengths), dtype=np.uint16).repeat(stream.lengths)
    ends = stream.lengths.cumsum()
    for offset in range(1, n):
        keys[ends[stream.lengths >= offset] - offset] = no_window
    keys, counts = count_keys(keys, np.float32)
    if len(keys) and keys[-1] == no_window:
        keys, counts = keys[:-1], counts[:-1]
    return Columns.of_entries(keys, counts, row_bits)


@dataclass(frozen=True)
class Vocabulary:
    view: str
    n: int
    keys: Array
    weights: Array

    def is_sound(self) -> bool:
        return 0 < self.n <= 64  # A key has no more bits.

    def known(self, counted: Columns) -> Columns:
        """The counts of this vocabulary's n-grams, labelled by their places in it."""
        return counted.selected(*locate(self.keys, counted.labels))

    def features(self, counts: Columns) -> Columns:
        """Weighted square roots of `counts`. The root damps a word that one text repeats."""
        values = np.sqrt(counts.values)
        values *= self.weights[counts.labels].repeat(counts.sizes)
        return Columns(counts.labels, counts.bounds, counts.rows, values)


def unpacked[Key: (int, Array)](key: Key, n: int, bits: int) -> list[Key]:
    return [key >> bits * shift & (1 << bits) - 1 for shift in reversed(range(n))]


def learn_vocabulary(
    counts: Columns,
    stream: Stream,
    view: str,
    n: int,
    works: Array,
    most: int,
    floor: float = _VARIANCE_FLOOR,
) -> tuple[Vocabulary, Columns]:
    """The n-grams of several pieces, `most` at most, and their counts. No label is used.

    An n-gram's weight is its evenness over the standard deviation of its square root.
    """
    sizes = counts.sizes
    too_rare = np.partition(sizes, -most - 1)[-most - 1] if len(sizes) > most else 1
    counts = counts.selected(np.flatnonzero(sizes > max(too_rare, 1)))
    pieces = len(works)
    scale = (stream.lengths.mean() / np.maximum(stream.lengths, 1)).astype(np.float32)
    rates = counts.values * scale.take(counts.rows)
    variance = counts.sums(rates) / pieces - np.square(counts.sums(np.sqrt(rates)) / pieces)
    weights = _evenness(counts, works) / np.sqrt(np.maximum(variance, 0) + floor)
    places = np.arange(len(weights))
    return (
        Vocabulary(view, n, counts.labels, weights.astype(np.float32)),
        Columns(places, counts.bounds, counts.rows, counts.values),
    )


def _evenness(counts: Columns, works: Array) -> Array:
    """The works that hold an n-gram, over the number expected had its pieces been drawn at random.

    A name or a subject word crowds into few works, while a habit spreads.
    """
    holders = np.add.reduceat(counts.group_starts(works)[1], counts.bounds[:-1], dtype=np.int32)
    sizes, repeats = np.unique(np.diff(run_bounds(works)), return_counts=True)
    absent = 1 - np.arange(len(works) + 1)[:, None] / len(works)
    evenness: Array = np.minimum(holders / ((1 - absent**sizes) @ repeats)[counts.sizes], 1)
    return evenness
