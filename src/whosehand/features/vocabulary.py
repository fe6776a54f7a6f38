"""The n-grams of one size in one view: counted for many pieces at once, chosen and weighted."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array, count_keys, locate, run_bounds
from whosehand.features.views import VIEWS, Stream

_PIECE_BITS = 16
_NO_WINDOW = np.iinfo(np.uint64).max
_VARIANCE_FLOOR = 0.02
"""Keeps the rarest n-grams from outweighing all others."""


@dataclass(frozen=True)
class Columns:
    """A sparse table with pieces in rows, stored column by column."""

    labels: Array
    """For each column, its n-gram or its place in a vocabulary."""
    bounds: Array
    rows: Array
    values: Array

    @property
    def sizes(self) -> Array:
        return self.bounds[1:] - self.bounds[:-1]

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


def windows(stream: Stream, view: str, n: int) -> Array:
    """The key of the n-gram that begins at each symbol, whether or not it fits in its piece."""
    keys = stream.symbols.astype(np.uint64)
    for offset in range(1, n):
        keys <<= np.uint64(VIEWS[view].bits)
        keys[:-offset] |= stream.symbols[offset:]
    return keys


def count_pieces(stream: Stream, view: str, n: int) -> Columns:
    """One sort of n-gram and piece together gives the whole table."""
    keys = windows(stream, view, n)
    keys <<= np.uint64(_PIECE_BITS)
    keys |= np.arange(len(stream.lengths), dtype=np.uint16).repeat(stream.lengths)
    ends = stream.lengths.cumsum()
    for offset in range(1, n):
        keys[ends[stream.lengths >= offset] - offset] = _NO_WINDOW
    keys, counts = count_keys(keys)
    if len(keys) and keys[-1] == _NO_WINDOW:
        keys, counts = keys[:-1], counts[:-1]
    rows = keys.astype(np.uint16)
    keys >>= np.uint64(_PIECE_BITS)
    bounds = run_bounds(keys)
    return Columns(keys[bounds[:-1]], bounds, rows, counts.astype(np.float32))


@dataclass(frozen=True)
class Vocabulary:
    view: str
    n: int
    keys: Array
    weights: Array

    def counts(self, stream: Stream) -> Columns:
        """The counts of this vocabulary's n-grams, labelled by their places in it."""
        counted = count_pieces(stream, self.view, self.n)
        return counted.selected(*locate(self.keys, counted.labels))

    def features(self, counts: Columns) -> Columns:
        """Weighted square roots of `counts`. The root damps a word that one text repeats."""
        values = np.sqrt(counts.values)
        values *= self.weights[counts.labels].repeat(counts.sizes)
        return Columns(counts.labels, counts.bounds, counts.rows, values)

    def symbols(self, place: int) -> list[int]:
        key, bits = int(self.keys[place]), VIEWS[self.view].bits
        return [key >> bits * shift & (1 << bits) - 1 for shift in reversed(range(self.n))]


def learn_vocabulary(
    stream: Stream, view: str, n: int, works: Array, least_pieces: int
) -> tuple[Vocabulary, Columns]:
    """The n-grams of enough pieces, and their counts. No author's label is used.

    An n-gram's weight is its evenness over the standard deviation of its square root.
    """
    counts = count_pieces(stream, view, n)
    kept = counts.sizes >= least_pieces
    if view == "words":
        # Unknown words, numbered 0, are rare in the known texts and common in any other.
        bits = VIEWS[view].bits
        for place in range(n):
            kept &= counts.labels >> bits * place & (1 << bits) - 1 != 0
    counts = counts.selected(kept.nonzero()[0])
    pieces = len(works)
    scale = (stream.lengths.mean() / np.maximum(stream.lengths, 1)).astype(np.float32)
    rates = counts.values * scale.take(counts.rows)
    variance = counts.sums(rates) / pieces - np.square(counts.sums(np.sqrt(rates)) / pieces)
    weights = _evenness(counts, works) / np.sqrt(np.maximum(variance, 0) + _VARIANCE_FLOOR)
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
