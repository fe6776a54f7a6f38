"""A language model for each author: how much likelier than all authors they are to use an n-gram.

With c the author's works that hold an n-gram, T everyone's, and s the author's share of all such
counts, the likelihood ratio is c / sT. A text's score is the sum over its distinct n-grams of

    (c / s - T) / (T + 1) × √s

over its length. That is 0 for an n-gram that nobody has, and √s makes it as noisy for an author
with little text as for one with much. Being linear in c, it is held out by subtracting counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
lazy from scipy.sparse import csc_array

from whosehand.arrays import Array, locate
from whosehand.features.vocabulary import Columns, weighted_sums


@dataclass(frozen=True)
class LanguageModel:
    """Of one size of n-gram in one view."""

    counts: Columns
    """N-grams in columns and authors in rows."""
    sizes: Array
    """Each author's sum of them."""

    @classmethod
    def of(cls, tables: Sequence[Columns], authors: int) -> LanguageModel:
        """From tables with authors in rows, which are added up."""
        counts = Columns.summed(tables)
        return cls(counts.compact(), np.bincount(counts.rows, counts.values, authors))

    def scores(self, counted: Columns, lengths: Array) -> Array:
        """For the pieces of a table of counts, which have `lengths` n-grams."""
        found, counts = self._matched(counted)
        return weighted_sums(found, self.terms(counts), len(lengths)) / _columns(lengths)

    def terms(self, counts: Array) -> Array:
        """What n-grams add for each author, from rows of their counts."""
        totals = np.einsum("ij->i", counts)[:, None]  # `sum` is slow on short rows
        roots = np.sqrt(_shares(self.sizes)).astype(np.float32)
        terms: Array = (counts / roots - totals * roots) / (totals + 1)
        return terms

    def held_out(
        self, counted: Columns, lengths: Array, truth: Array, work: tuple[Array, Array]
    ) -> tuple[Array, Array]:
        """Scores for pieces by the authors `truth`, without their works and without their authors.

        `work` is what each piece's work added: to the count of each entry of `counted`, and to its
        author's size. An author of -1 is none of these, and nothing is then left out.
        """
        columns, places = locate(self.counts.labels, counted.labels)
        entries, sizes = counted.entries(columns), counted.sizes[columns]
        rows, bounds = counted.rows.take(entries).astype(np.intp), np.append(0, sizes.cumsum())
        counts = self.counts.dense(places, authors := len(self.sizes))
        totals = (np.einsum("ij->i", counts) + 1).repeat(sizes)
        is_own = np.arange(authors) == truth[:, None]
        own = counts.take(np.arange(0, counts.size, authors).repeat(sizes) + truth.take(rows))
        author = own * (truth >= 0).take(rows), is_own @ self.sizes
        tables = []
        for removed, size in [(work[0].take(entries), work[1]), author]:
            weights = 1 / (totals - removed)
            table = csc_array((weights, rows, bounds), (len(truth), len(places)))
            lost = np.bincount(rows, removed * weights, len(truth))
            sums = table @ counts - is_own * lost[:, None]
            left: Array = self.sizes - is_own * size[:, None]
            roots = np.sqrt(_shares(left))
            expected: Array = sums.sum(axis=1)[:, None] * roots
            excess: Array = sums / roots - expected
            tables.append(excess / _columns(lengths))
        return tables[0], tables[1]

    def _matched(self, counted: Columns) -> tuple[Columns, Array]:
        """The n-grams that some author has, each counted once; and the authors' counts of them."""
        columns, places = locate(self.counts.labels, counted.labels)
        found = counted.selected(columns, np.arange(len(columns)))
        once = Columns(found.labels, found.bounds, found.rows, np.ones_like(found.values))
        return once, self.counts.dense(places, len(self.sizes))


def holders(counted: Columns, works: Array) -> Columns:
    """A 1 for each work that holds an n-gram. A work's pieces must be neighbours."""
    return counted.grouped(works)


def held_by_own(held: Columns, asked: Columns, works: Array) -> Array:
    """For each entry of `asked`, whether the work of its row is among the `holders` of its n-gram.

    A work of -1 holds nothing.
    """
    keys = held.entry_keys()
    keys.sort(kind="stable")  # which is quick, as they are mostly in order
    wanted = replace(asked, rows=works.take(asked.rows)).entry_keys()
    found = np.zeros(len(wanted), bool)
    found[locate(keys, wanted)[0]] = True
    return found


def _shares(sizes: Array) -> Array:
    sizes = np.maximum(sizes, 1)
    shares: Array = sizes / sizes.sum(axis=-1, keepdims=True)
    return shares


def _columns(lengths: Array) -> Array:
    return np.maximum(lengths, 1)[:, None]
