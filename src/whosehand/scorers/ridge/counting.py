"""One size of n-gram in one view, counted over all of a panel's known text, a round at a time."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import vstack

from whosehand.arrays import Array
from whosehand.blas import single_threaded_blas
from whosehand.features.noise import without_noise
from whosehand.features.views import Stream
from whosehand.features.vocabulary import Columns, Vocabulary, count_pieces, learn_vocabulary
from whosehand.parallel import run_tasks
from whosehand.scorers.language_model import LanguageModel, held_by_own, holders
from whosehand.scorers.ridge.panel import squared_norms
from whosehand.scorers.ridge.pieces import Pieces
from whosehand.scorers.ridge.products import sparse


@dataclass(frozen=True)
class Layout:
    """Whose the known pieces and the probes are. Blocks are numbered from 0, by author."""

    rounds: list[slice]
    bags: Array
    labels: Array
    works: Array
    blocks: Array
    owners: Array
    """Each block's author."""
    probe_labels: Array
    probe_blocks: Array
    """With `probe_labels`, -1 for an author of another panel."""
    noisy: Array

    @classmethod
    def of(cls, pieces: Pieces, probe_labels: Array, probe_blocks: Array, noisy: Array) -> Layout:
        width = int(max(pieces.blocks.max(), probe_blocks.max())) + 1
        keys, blocks = np.unique(pieces.labels * np.int64(width) + pieces.blocks, False, True)
        probed = np.where(
            probe_labels < 0, -1, keys.searchsorted(probe_labels * width + probe_blocks)
        )
        labels, works, blocks = (own[pieces.bags] for own in (pieces.labels, pieces.works, blocks))
        owners = (keys // width).astype(np.uint16)
        return cls(
            pieces.rounds, pieces.bags, labels, works, blocks, owners, probe_labels, probed, noisy
        )

    def counted_works(self) -> list[int]:
        """For each author, the most that a language model can count for one n-gram."""
        counted = np.concatenate([np.unique(self.blocks[span]) for span in self.rounds])
        works: list[int] = np.bincount(self.owners[counted]).tolist()
        return works


@dataclass(frozen=True)
class Kind:
    view: str
    n: int
    modelled: bool
    most: int
    """N-grams for the regression."""
    known: Stream
    probes: Stream


@dataclass(frozen=True)
class Counted:
    vocabulary: Vocabulary
    features: Any
    """Sums over each bag's pieces."""
    probed: Any
    """The probes' features."""
    squares: Array
    """The squared norms of the bags and then of the probes."""
    usage: Columns
    totals: Array
    model: LanguageModel | None


def count_kind(layout: Layout, kind: Kind) -> tuple[Counted, Array]:
    """Also the language model's scores for the probes, without their works and their authors."""
    authors, probes = int(layout.labels.max()) + 1, len(layout.probe_labels)
    probed = count_pieces(kind.probes, kind.n)
    tables, squares, held = [], [], []
    own_work, work_sizes = np.zeros(len(probed.rows), np.float32), np.zeros(len(layout.owners) + 1)
    streams = [kind.known.part(span) for span in layout.rounds]
    found = run_tasks(partial(count_pieces, n=kind.n), streams, "Counting")
    for number, (span, stream, whole) in enumerate(zip(layout.rounds, streams, found, strict=True)):
        labels, blocks = layout.labels[span], layout.blocks[span].astype(np.uint16)
        counted = without_noise(whole, labels, layout.noisy)
        if not number:
            with single_threaded_blas:
                vocabulary, counts = learn_vocabulary(
                    counted, stream, kind.view, kind.n, layout.works[span], kind.most
                )
            usage = replace(counts.grouped(labels, counts.values), labels=np.zeros(0, np.int32))
            usage, totals = usage.compact(), np.bincount(labels, stream.windows(kind.n), authors)
            first, last = blocks.take(counts.rows[[counts.bounds[:-1], counts.bounds[1:] - 1]])
        else:
            counts = vocabulary.known(counted)
        features, bags = vocabulary.features(counts), layout.bags[span] - layout.bags[span.start]
        # Their mean's norm would be less than the pieces', which are like questioned texts.
        squares.append(np.bincount(bags, squared_norms(features, len(bags))) * np.bincount(bags))
        if bags[-1] + 1 < len(bags):
            features = features.grouped(bags, features.values)
        tables.append(sparse(features, (int(bags[-1]) + 1, len(vocabulary.keys))))
        if kind.modelled:
            # A work so long that it is in several rounds counts once in each.
            by_work = holders(counted, blocks)
            held.append(by_work.grouped(layout.owners, by_work.values))
            own_work += held_by_own(by_work, probed, layout.probe_blocks)
            work_sizes += np.bincount(by_work.rows, minlength=len(work_sizes))
    known = tables[0] if len(tables) == 1 else vstack(tables, "csc")
    # An n-gram of one block alone would be unknown, had that block really been left out.
    features = vocabulary.features(vocabulary.known(probed))
    features = features.selected((first != last)[features.labels].nonzero()[0])
    tried = sparse(features, (probes, len(vocabulary.keys)))
    model, scores = None, np.zeros((2, probes, authors))
    if kind.modelled:
        model = LanguageModel.of(held, authors)
        work = own_work, work_sizes[layout.probe_blocks]
        scores[:] = model.held_out(probed, kind.probes.windows(kind.n), layout.probe_labels, work)
    norms = np.concatenate([*squares, squared_norms(features, probes)])
    return Counted(vocabulary, known, tried, norms, usage, totals, model), scores
