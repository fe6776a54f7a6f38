"""How alike accounts are: the default method's regression, with one row for each account."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from whosehand.arrays import Array
from whosehand.blas import single_threaded_blas
from whosehand.features.folding import Folding
from whosehand.features.passages import evenly
from whosehand.features.views import READ_AT_ONCE, Reading, Stream
from whosehand.features.vocabulary import count_pieces, learn_vocabulary
from whosehand.parallel import batches, run_tasks
from whosehand.scorers.ridge.design import Design
from whosehand.scorers.ridge.panel import squared_norms
from whosehand.scorers.ridge.products import add_products, mirror, sparse
from whosehand.scorers.ridge.regression import PENALTY, inverse_of
from whosehand.trials.accounts import Accounts

_MOST_NGRAMS, _READING_SAMPLE = 150_000, 3000
_MOST_AT_ONCE = 3000
"""With more accounts, one size of n-gram is counted at a time, to bound the memory."""
_VARIANCE_FLOOR = 0.005
"""Lower than the default method's, which has a language model for the rare n-grams."""
_SHRINKAGE = 0.3
"""How far an account's likeness to itself leans on the usual one, being measured but once."""


class Kernel(NamedTuple):
    """Mean cosines of pieces, summed over views."""

    between: Array
    within: Array
    """Between the two halves of each account."""

    def scale(self, weight: float) -> None:
        for own in self:
            own *= weight

    def add(self, other: Kernel, weight: float) -> None:
        for own, more in zip(self, other, strict=True):
            own += weight * more

    def offsets(self) -> Array:
        """Those of two accounts add up to their usual likeness."""
        table = self.between
        means = (table.sum(axis=1, dtype=float) - table.diagonal()) / (len(table) - 1)
        offsets: Array = means - means.mean() / 2
        return offsets

    def steadiness(self) -> Array:
        """How alike each account's halves are, beyond the usual."""
        excess: Array = self.within - 2 * self.offsets()
        return excess

    def agreements(self) -> Array:
        """Each two accounts' likeness beyond the usual, as a share of their own halves'.

        It is about 1 for one person.
        """
        table, offsets, own = self.between, self.offsets(), self.steadiness()
        rows = np.array(evenly(range(len(table)), 200))
        chance = (table[np.ix_(rows, rows)] - offsets[rows] - offsets[rows, None])[
            np.triu_indices(len(rows), 1)
        ]
        usual = max(float(np.median(own)), float(chance.std()), 1e-6)
        scales = ((1 - _SHRINKAGE) * own.clip(min=0) + _SHRINKAGE * usual) ** -0.5
        found = np.empty(table.shape, np.float16)
        for row, cosines in enumerate(table):
            found[row] = ((cosines - offsets[row] - offsets) * scales[row] * scales).clip(-9, 9)
        return found


def kernel(design: Design, accounts: Accounts, unspaced: bool) -> Kernel:
    folding, size = Folding(unspaced) if design.blind else None, len(accounts.has_one_work)
    sample, names = evenly(accounts.pieces, _READING_SAMPLE), [view.name for view in design.views]
    reading, _ = Reading.learn(sample, unspaced, design.unmasked, names, folding)
    read = list(run_tasks(reading.streams, batches(accounts.pieces, READ_AT_ONCE), "Reading"))
    between, within = np.zeros((size, size), np.float32), np.zeros(size)
    for view in design.views:
        stream = Stream.joined([own.pop(view.name) for own in read])
        count = partial(_counted, stream, view.name, accounts.halves, accounts.works)
        cosines, own, squares = (
            np.zeros_like(between),
            np.zeros(size),
            np.zeros(len(accounts.pieces)),
        )
        for sizes in [view.sizes] if size <= _MOST_AT_ONCE else [(n,) for n in view.sizes]:
            for found in run_tasks(count, sizes, "Comparing accounts"):
                add_products(cosines, [found[0]])
                own += found[1]
                squares += found[2]
            del found
        mirror(cosines)
        halves = np.maximum(np.bincount(accounts.halves, np.sqrt(squares)), 1e-9).reshape(-1, 2)
        norms = halves.sum(axis=1).astype(np.float32)
        cosines /= norms
        cosines /= norms[:, None]
        factor = (
            view.weight / sum(v.weight for v in design.views) / max(1 - float(cosines.mean()), 0.01)
        )
        cosines *= factor
        between += cosines
        del cosines
        within += factor * own / halves.prod(axis=1)
    return Kernel(between, within)


def _counted(
    stream: Stream, view: str, halves: Array, works: Array, n: int
) -> tuple[Any, Array, Array]:
    """The accounts' features, the product of each one's halves, and the pieces' squared norms."""
    with single_threaded_blas:
        vocabulary, counts = learn_vocabulary(
            count_pieces(stream, n), stream, view, n, works, _MOST_NGRAMS, _VARIANCE_FLOOR
        )
        features, size = vocabulary.features(counts), int(halves[-1]) // 2 + 1
        halved = features.grouped(halves, features.values)
        whole = halved.grouped(np.arange(2 * size) // 2, halved.values)
        # (a + b)² - a² - b² = 2ab
        own = (
            squared_norms(whole, size) - squared_norms(halved, 2 * size).reshape(-1, 2).sum(1)
        ) / 2
    return sparse(whole, (size, len(vocabulary.keys))), own, squared_norms(features, len(halves))


def likeness(kernel: Array) -> Array:
    """For each two accounts, how far each stands out for the other: at most 1.

    With G = (K + λ)⁻¹, the regression for row j, fitted without row i, gives i -G[i, j] / G[i, i].
    What many accounts share, such as a platform or a genre, is thereby explained by the others.
    """
    roots = np.sqrt(np.maximum(kernel.diagonal(), 1e-6))
    with single_threaded_blas:
        table = inverse_of(kernel / roots / roots[:, None], np.full(len(kernel), PENALTY))
    table /= -table.diagonal()[:, None]
    for rows in (table.T, table):
        _standardise(rows)
    table += table.T
    table /= 2 * np.cbrt(len(table) - 1)
    return table


def _standardise(table: Array) -> None:
    """Each row in place, without its diagonal.

    The scale is a cubic mean, so that a row which is close to many counts for less with each.
    """
    others = len(table) - 1
    np.fill_diagonal(table, 0)
    table -= table.sum(axis=1, keepdims=True) / others
    np.fill_diagonal(table, 0)
    cubes = np.einsum("ij,ij,ij->i", table, table, np.abs(table))
    table /= np.cbrt(cubes / others)[:, None] + 1e-9
