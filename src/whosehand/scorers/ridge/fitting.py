"""Fitting a panel: a cosine kernel for each view, and one ridge regression on their sum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from whosehand.arrays import Array, values_of
from whosehand.blas import single_threaded_blas
from whosehand.features.folding import Folding
from whosehand.features.noise import noisiness
from whosehand.features.quirks import learn_folding, sampled
from whosehand.features.views import Reading, Stream
from whosehand.parallel import batches, run_tasks
from whosehand.scorers.ridge.counting import Counted, Kind, Layout, count_kind
from whosehand.scorers.ridge.design import Design
from whosehand.scorers.ridge.panel import Block, Panel, roots
from whosehand.scorers.ridge.pieces import Cutting, Pieces
from whosehand.scorers.ridge.products import add_products, mirror
from whosehand.scorers.ridge.regression import Ridge
from whosehand.scorers.tuning import TUNING
from whosehand.trials.scores import Probes
from whosehand.trials.works import Work

_READ_AT_ONCE = 2_500_000
"""Characters. Each batch looks up its distinct words, which grow more slowly than it does."""


@dataclass(frozen=True)
class Fitting:
    design: Design
    unspaced: bool
    cutting: Cutting
    most_ngrams: int
    """Of each kind."""
    probe_texts: Sequence[str]
    probes: Probes

    def panel(self, task: tuple[Array, list[list[Work]]]) -> tuple[Panel, Array]:
        """The panel of some authors, and its scores for the probes.

        Their axes: what is held out (the work, the author); the regression and the language model;
        probes; authors.
        """
        members, authors = task
        pieces = self.cutting.pieces(authors)
        places = values_of(self.probes.truth, members, np.arange(len(members)) + 1).astype(int) - 1
        folding, noisy = self._faults(authors)
        layout = Layout.of(pieces, places, self.probes.blocks, noisy)
        reading, kinds = self._read(pieces, folding)
        found = run_tasks(partial(count_kind, layout), kinds, "Counting")
        counted, modelled = zip(*found, strict=True)
        scores = np.zeros((2, 2, len(places), len(members)))
        scores[:, 1] = sum(modelled)
        bags, scales = len(pieces.labels), self._scale(counted)
        kernel = np.zeros((bags + len(places), bags), np.float32)
        add_products(kernel, [own.features for own in counted], [own.probed for own in counted])
        mirror(kernel)
        blocks = layout.blocks[layout.bags.searchsorted(np.arange(bags))]
        with single_threaded_blas:
            ridge = Ridge.fit(kernel[:bags], pieces.labels, blocks)
            coefficients, offsets = ridge.standardised()
            scores[0, 0] = ridge.scores_without(kernel[bags:], layout.probe_blocks, blocks)
            scores[1, 0] = ridge.scores_without(kernel[bags:], places, pieces.labels)
        weighed = run_tasks(partial(_block, coefficients, scales), counted, "Weighing n-grams")
        notes = members[noisy].tolist(), layout.counted_works()
        return Panel(members, reading, list(weighed), offsets, *notes), scores

    def _scale(self, counted: Sequence[Counted]) -> dict[str, float]:
        """Give the rows of each view one length, so that their products are its weighted cosines.

        Returns those lengths.
        """
        scales, total = {}, sum(view.weight for view in self.design.views)
        for view in self.design.views:
            kinds = [own for own in counted if own.vocabulary.view == view.name]
            bags = kinds[0].features.shape[0]
            inverses = 1 / roots(np.sum([own.squares for own in kinds], axis=0)).astype(np.float32)
            # The pieces' variance, so that a view's weight means the same in any language.
            means = np.concatenate([inverses[:bags] @ own.features for own in kinds]) / bags
            spread = max(1 - float(np.square(means).sum()), 0.01)
            scales[view.name] = scale = (view.weight / total / spread) ** 0.5
            for own in kinds:
                own.features.data *= (scale * inverses).take(own.features.indices)
                own.probed.data *= (scale * inverses[bags:]).take(own.probed.indices)
        return scales

    def _faults(self, authors: list[list[Work]]) -> tuple[Folding | None, Array]:
        """For a blind design: what undoes the authors' quirks, and whose texts are too noisy."""
        if not self.design.blind:
            return None, np.zeros(0, np.intp)
        samples = sampled([[work.text for work in works] for works in authors], self.unspaced)
        is_noisy = (noisiness(samples) > TUNING.noise) & (not self.unspaced)
        return learn_folding(samples, self.unspaced), np.flatnonzero(is_noisy)

    def _read(self, pieces: Pieces, folding: Folding | None) -> tuple[Reading, list[Kind]]:
        """Symbols are learned from the first round."""
        sample, names = pieces.texts[pieces.rounds[0]], [view.name for view in self.design.views]
        reading, first = Reading.learn(sample, self.unspaced, self.design.unmasked, names, folding)
        rest, probes = (
            batches(texts, _READ_AT_ONCE)
            for texts in (pieces.texts[len(sample) :], self.probe_texts)
        )
        read = list(run_tasks(reading.streams, [*rest, *probes], "Reading"))
        kinds = []
        for view in self.design.views:
            streams = [own[view.name] for own in [first, *read]]
            known, probed = map(Stream.joined, (streams[: len(rest) + 1], streams[len(rest) + 1 :]))
            for n in sorted({*view.sizes, *view.modelled}, reverse=True):
                most = self.most_ngrams if n in view.sizes else 0
                kinds.append(Kind(view.name, n, n in view.modelled, most, known, probed))
        return reading, kinds


def _block(coefficients: Array, scales: Mapping[str, float], counted: Counted) -> Block:
    """The weights of the n-grams themselves, so that the model need not keep the pieces."""
    scale, by_ngram = scales[counted.vocabulary.view], counted.features.T
    weights = by_ngram @ (coefficients * scale)
    steps = np.maximum(np.abs(weights).max(axis=1) / 127, 1e-30)
    weights /= steps[:, None]
    means = by_ngram @ np.full(len(coefficients), 1 / len(coefficients), np.float32) / (scale or 1)
    votes = np.rint(weights, out=weights).astype(np.int8)
    return Block(
        counted.vocabulary, votes, steps, means, counted.usage, counted.totals, counted.model
    )
