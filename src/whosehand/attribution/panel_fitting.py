"""Fitting a panel: a kernel for each view, the mix that does best on held-out works, one ridge."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

import numpy as np

from whosehand.arrays import Array
from whosehand.attribution.panel import Block, Panel, roots, squared_norms
from whosehand.attribution.pieces import Pieces
from whosehand.attribution.ridge import Ridge, products, sparse
from whosehand.calibration.softmax import best_sharpness
from whosehand.ngrams.views import VIEWS, Reading, Stream
from whosehand.ngrams.vocabulary import Columns, Vocabulary, learn_vocabulary
from whosehand.parallel import run_tasks, single_threaded_blas

Mix = Mapping[str, float]
"""The weight of each view."""

_ROWS_TO_CHOOSE_ON = 1000


@dataclass(frozen=True)
class Fitted:
    panel: Panel
    mix: Mix
    ridge: Ridge
    probe_kernel: Array

    def probe_scores(self, held: Array, probes: Array) -> Array:
        """The scores of some probes, had the pieces of a mask been left out."""
        kernel = self.probe_kernel[probes]
        return self.ridge.without(held.nonzero()[0], kernel) + self.panel.offsets


@dataclass(frozen=True)
class _Counted:
    vocabulary: Vocabulary
    features: Any
    usage: Columns
    totals: Array


def fit_panel(
    authors: Array,
    pieces: Pieces,
    unspaced: bool,
    unmasked: int,
    mixes: Sequence[Mix],
    probes: Sequence[str] = (),
) -> Fitted:
    reading, streams = Reading.learn(pieces.texts, unspaced, unmasked)
    probe_streams = reading.streams(probes)
    known = len(pieces.texts)
    kinds = [(view, n) for view in mixes[0] for n in reversed(VIEWS[view].sizes)]
    tasks = [(streams[view], probe_streams[view], view, n) for view, n in kinds]
    counted: list[_Counted] = []
    kernels: dict[str, Array] = {}
    squares = dict.fromkeys(mixes[0], np.zeros(known + len(probes)))
    with single_threaded_blas:
        for block, kernel, square in run_tasks(partial(_count, pieces), tasks, "Comparing pieces"):
            view = block.vocabulary.view
            counted.append(block)
            kernels[view] = np.add(kernel, kernels[view], out=kernel) if view in kernels else kernel
            squares[view] = squares[view] + square
        norms = {view: roots(squares[view]).astype(np.float32) for view in kernels}
        for view, kernel in kernels.items():
            kernel /= norms[view][:, None]
            kernel /= norms[view][:known]
        spreads = {view: _spread(kernel[:known]) for view, kernel in kernels.items()}
        factors = [{v: mix[v] / sum(mix.values()) / spreads[v] for v in mix} for mix in mixes]
        best = _best_mix(kernels, factors, pieces)
        kernel = _mixed(kernels, factors[best])
        kernels.clear()
        ridge = Ridge.fit(kernel[:known], pieces.labels, len(authors))
        norms = {view: norm[:known] for view, norm in norms.items()}
        weigh = partial(_block, ridge.coefficients, norms, factors[best])
        blocks = list(run_tasks(weigh, counted, "Weighing n-grams"))
    panel = Panel(authors, reading, blocks, np.zeros(len(authors)))
    return Fitted(panel, mixes[best], ridge, kernel[known:])


def _count(pieces: Pieces, task: tuple[Stream, Stream, str, int]) -> tuple[_Counted, Array, Array]:
    """One vocabulary, with the inner products and squared norms of pieces and then probes."""
    stream, probe_stream, view, n = task
    least = 2 if pieces.primary.all() else 3
    vocabulary, counts = learn_vocabulary(stream, view, n, pieces.works, least)
    features = vocabulary.features(counts)
    # An n-gram of one block alone would be unknown, had that block really been left out.
    blocks = pieces.blocks.take(counts.rows[[counts.bounds[:-1], counts.bounds[1:] - 1]])
    probed = vocabulary.features(vocabulary.counts(probe_stream))
    probed = probed.selected((blocks[0] != blocks[1])[probed.labels].nonzero()[0])
    tables = [(features, len(stream.lengths)), (probed, len(probe_stream.lengths))]
    known, probes = (sparse(table, (rows, len(vocabulary.keys))) for table, rows in tables)
    with single_threaded_blas:
        kernel = products(known, probes)
    totals = np.bincount(pieces.labels, np.maximum(stream.lengths - n + 1, 0) * pieces.primary)
    squares = np.concatenate([squared_norms(table, rows) for table, rows in tables])
    return _Counted(vocabulary, known, _usage(counts, pieces), totals), kernel, squares


def _usage(counts: Columns, pieces: Pieces) -> Columns:
    authors, starts = counts.group_starts(pieces.labels)
    firsts = starts.nonzero()[0]
    sums = np.add.reduceat(counts.values * pieces.primary.take(counts.rows), firsts)
    sums = sums.astype(np.min_scalar_type(int(sums.max(initial=0))))
    bounds = firsts.searchsorted(counts.bounds).astype(np.int32)
    return Columns(np.zeros(0, np.int32), bounds, authors[firsts].astype(np.uint8), sums)


def _spread(kernel: Array) -> float:
    """The pieces' variance in a view, so that a view's weight means the same in any language."""
    return max(float(kernel.diagonal().mean() - kernel.mean()), 0.01)


def _mixed(kernels: Mapping[str, Array], factors: Mix) -> Array:
    views = iter(factors)
    first = next(views)
    mixed = kernels[first] * np.float32(factors[first])
    for view in views:
        mixed += kernels[view] * np.float32(factors[view])
    return mixed


def _best_mix(kernels: Mapping[str, Array], factors: Sequence[Mix], pieces: Pieces) -> int:
    """The mix with the least log loss on held-out works; the first, where none can be held out."""
    halved = pieces.works[pieces.blocks % 2 == 1]
    rows = pieces.primary.nonzero()[0]
    rows = rows[:: ceil(len(rows) / _ROWS_TO_CHOOSE_ON)]
    judged = ~np.isin(pieces.works[rows], halved)
    if len(factors) == 1 or judged.mean() < 0.5:
        return 0
    sampled = {view: kernel[np.ix_(rows, rows)] for view, kernel in kernels.items()}
    labels = np.unique(pieces.labels[rows], return_inverse=True)[1]
    loss = partial(_held_out_loss, sampled, labels, pieces.blocks[rows], judged)
    return int(np.argmin(list(run_tasks(loss, factors, "Weighing views"))))


def _held_out_loss(
    kernels: Mapping[str, Array], labels: Array, blocks: Array, judged: Array, factors: Mix
) -> float:
    with single_threaded_blas:
        ridge = Ridge.fit(_mixed(kernels, factors), labels, int(labels.max()) + 1)
        scores = ridge.held_out(labels, blocks)
    return best_sharpness(scores[judged], labels[judged], len(np.unique(blocks[judged])))[1]


def _block(
    coefficients: Array, norms: Mapping[str, Array], factors: Mix, counted: _Counted
) -> Block:
    view = counted.vocabulary.view
    by_ngram = counted.features.T
    weights = by_ngram @ (coefficients * (np.float32(factors[view]) / norms[view][:, None]))
    scales = np.maximum(np.abs(weights).max(axis=1) / 127, 1e-30)
    weights /= scales[:, None]
    means = by_ngram @ (1 / norms[view]) / len(coefficients)
    votes = np.rint(weights, out=weights).astype(np.int8)
    return Block(counted.vocabulary, votes, scales, means, counted.usage, counted.totals)
