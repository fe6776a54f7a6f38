"""From accounts to ranked pairs, and the groups that they imply."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration import searches, tuning
from whosehand.calibration.metrics import probability
from whosehand.decisions.kinds import NO_SUPPORT, Kinds
from whosehand.features.habits import plainly_typed
from whosehand.features.letters import are_unspaced
from whosehand.features.tokens import flattened
from whosehand.results.links import LINKED, Link, LinkResult
from whosehand.scorers.ridge.design import Design, Use
from whosehand.scorers.ridge.likeness import Kernel, kernel, likeness
from whosehand.trials.accounts import Accounts
from whosehand.trials.training import Training

_WORDS = Design(
    (Use("characters", 1, (3,)), Use("words", 1, (1, 2)), Use("masked", 0.7, (2,))), blind=True
)
_LETTERS = Design((Use("characters", 1, (3, 4)),))
_GRAMMAR = Design((Use("masked", 1, (1, 2, 3)), Use("punctuation", 0.15, (2, 4))))
_SLACK = 0.25
"""How much of a likeness may rest on typography, or on uncommon words."""
_WEIGHED = 10
"""Pairs for each account. The rest are too unlikely to move the prior odds or join a group."""
_ALONE = 0.85
"""The share of the limit on isolation that holds where no questioned text adds its signs."""
APART = (
    "Both are of another kind than the rest, so the likeness may be one of language, encoding, "
    "genre or subject. Add accounts of their kind by six or more other people."
)


@dataclass(frozen=True)
class Measures:
    kernel: Kernel
    likeness: Array
    has_one_work: Array

    @classmethod
    def of(cls, training: Training) -> Measures:
        """Each author of `training` is an account."""
        unspaced = are_unspaced(training.texts)
        accounts = Accounts.of(
            [
                [flattened(plainly_typed(work), unspaced) for work in own]
                for own in training.works_of_each()
            ]
        )
        # Neither a keyboard nor a subject alone links anybody: words and grammar must both agree.
        total = kernel(_WORDS, accounts, unspaced)
        most = likeness(total.between).astype(np.float16)  # a bound needs no more precision
        total.add(kernel(_LETTERS, accounts, unspaced), _share(_LETTERS))
        grammar = kernel(_GRAMMAR, accounts, unspaced)
        total.add(grammar, _share(_GRAMMAR))
        np.minimum(likeness(grammar.between), most, out=most)
        del grammar
        most += _SLACK
        return cls(total, np.minimum(likeness(total.between), most), accounts.has_one_work)

    def rows(self) -> Iterator[tuple[Array, Array]]:
        """For each account against all later ones: the terms, and the share that has one work."""
        offsets, scales = self.kernel.agreements()
        single = self.has_one_work / 2
        for row in range(len(single) - 1):
            later = slice(row + 1, None)
            excess = self.kernel.between[row, later] - offsets[row] - offsets[later]
            agreement = excess * scales[row] * scales[later]
            yield (
                searches.terms(self.likeness[row, later], agreement, len(single)),
                single[row] + single[later],
            )

    def recognised(self) -> float:
        offsets, _ = self.kernel.agreements()
        rivals = [
            np.delete(own - offsets, row).max() for row, own in enumerate(self.kernel.between)
        ]
        return float(np.mean(self.kernel.within - offsets > rivals))


def _share(part: Design) -> float:
    everything = _LETTERS.views + _GRAMMAR.views
    return sum(view.weight for view in part.views) / sum(view.weight for view in everything)


def linked(training: Training, top: int, are_foreign: Sequence[bool]) -> LinkResult:
    """`are_foreign` tells, for each account, whether its language or its letters are odd."""
    names, measures = training.authors, Measures.of(training)
    scores = np.concatenate(
        [searches.LINES.ratios(*row).astype(np.float32) for row in measures.rows()]
    )
    recognised, has_one_work = measures.recognised(), measures.has_one_work
    bounds = searches.LINES.bounds(has_one_work)
    del measures
    chosen = _highest(scores, top + _WEIGHED * len(names))
    (first, second), scores = _pairs_at(chosen, len(names)), scores[chosen].astype(float)
    kinds = Kinds.learned_from(training, tuning.TUNING)
    are_apart = (kinds.isolations > _ALONE * kinds.limits.isolation) | np.array(are_foreign)
    doubted = are_apart[first] & are_apart[second] & (scores > NO_SUPPORT)
    ratios = np.where(doubted, NO_SUPPORT, scores).clip(*bounds)
    odds = searches.prior_odds(ratios[: _WEIGHED * len(names)], has_one_work)
    chances = probability(ratios, odds)
    pairs = tuple(
        Link(
            names[first[at]],
            names[second[at]],
            float(scores[at]),
            float(ratios[at]),
            float(chances[at]),
            bounded=bool(ratios[at] != scores[at] and not doubted[at]),
            reason=APART if doubted[at] else None,
        )
        for at in np.argsort(-ratios, kind="stable")[:top]
    )
    return LinkResult(
        pairs=pairs,
        groups=_groups(names, first[chances >= LINKED], second[chances >= LINKED]),
        accounts=tuple(names),
        prior_odds=odds,
        bounds=bounds,
        recognised=recognised,
    )


def _highest(scores: Array, number: int) -> Array:
    """Their places, the highest first."""
    number = min(number, len(scores))
    places = np.flatnonzero(scores >= np.partition(scores, -number)[-number])
    return places[np.argsort(-scores[places], kind="stable")][:number]


def _pairs_at(places: Array, accounts: int) -> tuple[Array, Array]:
    """The row and the column of places in the upper triangle."""
    starts = np.append(0, np.arange(accounts - 1, 0, -1).cumsum())
    first = starts.searchsorted(places, "right") - 1
    return first, places - starts[first] + first + 1


def _groups(names: list[str], first: Array, second: Array) -> tuple[tuple[str, ...], ...]:
    """That of the first pair first."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(first)), (first, second)), (len(names), len(names)))
    labels = connected_components(graph, directed=False)[1]
    members = (np.flatnonzero(labels == label) for label in dict.fromkeys(labels[first].tolist()))
    return tuple(tuple(names[account] for account in own) for own in members)
