"""Fitting a panel: a cosine kernel for each view, and one ridge regression on their sum."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from whosehand.arrays import Array
from whosehand.features.views import VIEWS, Reading, Stream
from whosehand.features.vocabulary import Columns, Vocabulary, learn_vocabulary
from whosehand.parallel import run_tasks, single_threaded_blas
from whosehand.scorers.ridge.panel import Block, Panel, roots, squared_norms
from whosehand.scorers.ridge.pieces import Pieces
from whosehand.scorers.ridge.regression import Ridge, products, sparse
from whosehand.trials.scores import Probes


@dataclass(frozen=True)
class Design:
    mix: Mapping[str, float]
    """The weight of each view."""
    unmasked: int
    """How many of the commonest words the masked view keeps."""
    unspaced: bool


@dataclass(frozen=True)
class _Counted:
    vocabulary: Vocabulary
    features: Any
    usage: Columns
    totals: Array


def fit_panel_with_trials(
    design: Design, texts: Sequence[str], task: tuple[Array, Pieces, Probes | None]
) -> tuple[Panel, Array, Array]:
    """The panel, and its scores for the probes' `texts` without their works, and their authors.

    Probes come from one panel's authors. The other panels never saw them, and get no `Probes`.
    """
    authors, pieces, probes = task
    panel, ridge, kernel = _fit_panel(design, authors, pieces, [] if probes is None else texts)
    scores = np.zeros((len(texts), len(authors)))
    if probes is None:
        scores = np.nan_to_num(panel.scores(texts)) if texts else scores
        return panel, scores, scores
    outsider_scores = scores.copy()
    with single_threaded_blas:
        for table, own, held in [
            (scores, probes.blocks, pieces.blocks),
            (outsider_scores, probes.truth, authors[pieces.labels]),
        ]:
            for group in np.unique(own):
                table[own == group] = ridge.without(
                    (held == group).nonzero()[0], kernel[own == group]
                )
    return panel, scores, outsider_scores


def _fit_panel(
    design: Design, authors: Array, pieces: Pieces, probes: Sequence[str]
) -> tuple[Panel, Ridge, Array]:
    """The panel; and its regression with the probes' kernel, which give held-out scores."""
    reading, streams = Reading.learn(pieces.texts, design.unspaced, design.unmasked)
    probe_streams = reading.streams(probes)
    known = len(pieces.texts)
    kinds = [(view, n) for view in design.mix for n in reversed(VIEWS[view].sizes)]
    tasks = [(streams[view], probe_streams[view], view, n) for view, n in kinds]
    counted: list[_Counted] = []
    kernel = np.zeros((known + len(probes), known), np.float32)
    cosines, squares = np.zeros_like(kernel), np.zeros(len(kernel))
    scalings = {}
    for block, inner, own in run_tasks(partial(_count, pieces), tasks, "Comparing pieces"):
        counted.append(block)
        cosines += inner
        squares += own
        if block.vocabulary.n == VIEWS[view := block.vocabulary.view].sizes[0]:
            norms = roots(squares).astype(np.float32)[:, None]
            cosines /= norms
            cosines /= norms[:known].T
            factor = design.mix[view] / sum(design.mix.values()) / _spread(cosines[:known])
            cosines *= factor
            kernel += cosines
            scalings[view] = factor, norms[:known]
            cosines[:], squares[:] = 0, 0
    with single_threaded_blas:
        ridge = Ridge.fit(kernel[:known], pieces.labels, pieces.blocks)
        coefficients, offsets = ridge.standardised()
    weigh = partial(_block, coefficients, scalings)
    blocks = list(run_tasks(weigh, counted, "Weighing n-grams"))
    return Panel(authors, reading, blocks, offsets), ridge, kernel[known:]


def _count(pieces: Pieces, task: tuple[Stream, Stream, str, int]) -> tuple[_Counted, Array, Array]:
    """One vocabulary, with the inner products and squared norms of pieces and then probes."""
    stream, probe_stream, view, n = task
    least = 2 if pieces.primary.all() else 3
    with single_threaded_blas:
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
    rows = authors[firsts].astype(np.min_scalar_type(pieces.labels.max()))
    return Columns(np.zeros(0, np.int32), bounds, rows, sums)


def _spread(kernel: Array) -> float:
    """The pieces' variance in a view, so that a view's weight means the same in any language."""
    return max(float(kernel.diagonal().mean() - kernel.mean()), 0.01)


def _block(
    coefficients: Array, scalings: Mapping[str, tuple[float, Array]], counted: _Counted
) -> Block:
    """The weights of the n-grams themselves, so that the model need not keep the pieces."""
    factor, norms = scalings[counted.vocabulary.view]
    by_ngram = counted.features.T
    weights = by_ngram @ (coefficients * (factor / norms))
    scales = np.maximum(np.abs(weights).max(axis=1) / 127, 1e-30)
    weights /= scales[:, None]
    means = by_ngram @ (1 / norms[:, 0]) / len(coefficients)
    votes = np.rint(weights, out=weights).astype(np.int8)
    return Block(counted.vocabulary, votes, scales, means, counted.usage, counted.totals)
