"""A fitted linear model for a group of authors. Using it needs NumPy alone, so it starts fast."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array, locate
from whosehand.blas import single_threaded_blas
from whosehand.features.views import READ_AT_ONCE, Reading
from whosehand.features.vocabulary import Columns, Vocabulary, count_pieces, weighted_sums
from whosehand.parallel import batches, run_tasks
from whosehand.scorers.language_model import LanguageModel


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
    model: LanguageModel | None = None

    def weights(self, signs: Array) -> Array:
        """Summed over the authors, each with their sign."""
        weights: Array = (self.votes[:, signs != 0] @ signs[signs != 0]) * self.scales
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
    noisy: list[int] = field(default_factory=list)
    """The authors whose own rare n-grams were not counted."""
    works: list[int] = field(default_factory=list)
    """Each author's, as the language models count them. Absent from some saved models."""

    def scores(self, pieces: Sequence[str]) -> Array:
        """Two tables, the regression's and the language model's, with flattened pieces in rows.

        A piece with no known n-gram gets NaN.
        """
        with single_threaded_blas:
            found = run_tasks(self._scores, batches(pieces, READ_AT_ONCE), "Scoring")
            return np.concatenate(list(found), 1)

    def _scores(self, pieces: Sequence[str]) -> Array:
        scores = np.zeros((2, len(pieces), len(self.authors)))
        scores[0] = self.offsets
        measured = list(self.measured(pieces))
        for block, counted, lengths, features, norms in measured:
            values = features.values * block.scales[features.labels].repeat(features.sizes)
            sums = weighted_sums(replace(features, values=values), block.votes, len(pieces))
            scores[0] += sums / norms[:, None]
            if block.model:
                scores[1] += block.model.scores(counted, lengths)
        scores[:, ~recognised(measured)] = np.nan
        return scores

    def measured(self, pieces: Sequence[str]) -> Iterator[Measured]:
        for view, stream in self.reading.streams(pieces).items():
            found = []
            for block in self.blocks:
                if (vocabulary := block.vocabulary).view == view:
                    counted = count_pieces(stream, vocabulary.n)
                    features = vocabulary.features(vocabulary.known(counted))
                    found.append((block, counted, stream.windows(vocabulary.n), features))
            squares = sum(squared_norms(features, len(pieces)) for *_, features in found)
            yield from (Measured(*parts, roots(np.asarray(squares))) for parts in found)


class Measured(NamedTuple):
    """Some pieces, as one block sees them."""

    block: Block
    counted: Columns
    lengths: Array
    """Each piece's number of n-grams."""
    features: Columns
    norms: Array
    """Of each piece's features in the whole view."""


def recognised(measured: Sequence[Measured]) -> Array:
    """For each piece, whether the regression or a language model knows any of its n-grams."""
    found = np.asarray(np.isfinite(np.stack([own.norms for own in measured])).any(axis=0))
    for block, counted, _, _, _ in measured:
        if block.model and not found.all():
            columns = locate(block.model.counts.labels, counted.labels)[0]
            found[counted.rows[counted.entries(columns)]] = True
    return found


def squared_norms(table: Columns, pieces: int) -> Array:
    return np.bincount(table.rows, np.square(table.values), pieces)


def roots(squares: Array) -> Array:
    """Infinite for zero, so that dividing an empty row by its norm leaves zeros."""
    norms: Array = np.sqrt(np.where(squares > 0, squares, np.inf))
    return norms
