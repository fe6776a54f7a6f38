"""A fitted linear model for a group of authors. Using it needs NumPy alone, so it starts fast."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.features.views import VIEWS, Reading, Stream
from whosehand.features.vocabulary import Columns, Vocabulary
from whosehand.parallel import batches, run_tasks, single_threaded_blas


@dataclass(frozen=True)
class Block:
    """The n-grams of one vocabulary, and what each says for each author."""

    vocabulary: Vocabulary
    votes: Array
    """N-grams in rows and authors in columns, as bytes. Times `scales`, they are the weights."""
    scales: Array
    means: Array
    """Of the features over the known pieces."""
    usage: Columns
    """Counts in the known texts, with authors in rows."""
    totals: Array
    """Each author's number of all n-grams of this kind."""

    def weights(self, author: int) -> Array:
        weights: Array = self.votes[:, author] * self.scales.astype(float)
        return weights

    def rates(self, author: int) -> Array:
        entries = (self.usage.rows == author).nonzero()[0]
        rates = np.zeros(len(self.scales))
        rates[self.usage.bounds.searchsorted(entries, "right") - 1] = self.usage.values[entries]
        return rates / max(self.totals[author], 1)


@dataclass(frozen=True)
class Panel:
    authors: Array
    """Their numbers among all the authors."""
    reading: Reading
    blocks: list[Block]
    offsets: Array

    def scores(self, pieces: Sequence[str]) -> Array:
        """Flattened pieces in rows. A piece with no known n-gram gets NaN."""
        with single_threaded_blas:
            return np.concatenate(list(run_tasks(self._scores, batches(pieces), "Scoring")))

    def _scores(self, pieces: Sequence[str]) -> Array:
        streams = self.reading.streams(pieces)
        scores = np.tile(self.offsets, (len(pieces), 1))
        recognised = np.zeros(len(pieces), bool)
        for blocks, tables, norms in self.features(streams):
            recognised |= np.isfinite(norms)
            for block, table in zip(blocks, tables, strict=True):
                scores += _weighted_sums(block, table, len(pieces)) / norms[:, None]
        scores[~recognised] = np.nan
        return scores

    def features(
        self, streams: dict[str, Stream]
    ) -> list[tuple[list[Block], list[Columns], Array]]:
        """For each view: its blocks, their features, and each piece's norm over all of them."""
        views = []
        for view in VIEWS:
            if blocks := [block for block in self.blocks if block.vocabulary.view == view]:
                stream = streams[view]
                tables = [b.vocabulary.features(b.vocabulary.counts(stream)) for b in blocks]
                squares = sum(squared_norms(table, len(stream.lengths)) for table in tables)
                views.append((blocks, tables, roots(np.asarray(squares))))
        return views


def squared_norms(table: Columns, pieces: int) -> Array:
    return np.bincount(table.rows, np.square(table.values), pieces)


def roots(squares: Array) -> Array:
    """Infinite for zero, so that dividing an empty row by its norm leaves zeros."""
    return np.sqrt(np.where(squares > 0, squares, np.inf))


def _weighted_sums(block: Block, table: Columns, pieces: int) -> Array:
    """Piece by piece, so that a piece's sum cannot depend on the others."""
    sizes = table.sizes
    order = table.rows.argsort(kind="stable")
    places = table.labels.repeat(sizes).take(order)
    values = (table.values * block.scales[table.labels].repeat(sizes)).take(order)
    sums = np.zeros((pieces, block.votes.shape[1]), np.float32)
    start = 0
    for row, end in zip(
        sums, np.bincount(table.rows, minlength=pieces).cumsum().tolist(), strict=True
    ):
        votes = block.votes.take(places[start:end], axis=0).astype(np.float32)
        np.dot(values[start:end], votes, out=row)
        start = end
    return sums
