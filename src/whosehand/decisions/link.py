"""From accounts to ranked pairs, and the groups that they imply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import connected_components

from whosehand.arrays import Array
from whosehand.calibration import searches, tuning
from whosehand.calibration.metrics import probability
from whosehand.decisions.kinds import Kinds
from whosehand.decisions.limits import NO_SUPPORT
from whosehand.features.habits import plainly_typed
from whosehand.features.letters import are_unspaced
from whosehand.features.tokens import flattened
from whosehand.results.links import LINKED, Link, LinkResult
from whosehand.scorers.ridge.design import Design, Use
from whosehand.scorers.ridge.likeness import Kernel, kernel, likeness
from whosehand.trials.accounts import Accounts
from whosehand.trials.training import Training

_WORDS = Design((Use("words", 1, (1, 2)),), blind=True)
_WORDING = Design((Use("characters", 1, (3,)), Use("masked", 0.7, (2,))), blind=True)
_LETTERS = Design((Use("characters", 1, (3, 4)),))
_GRAMMAR = Design((Use("masked", 1, (1, 2, 3)), Use("punctuation", 0.15, (2, 4))))
_SLACK = 0.25
"""How much of a likeness may rest on typography, or on uncommon words."""
_WEIGHED = 10
"""Pairs for each account. The rest are too unlikely to move the prior odds or join a group."""
_CROWD = slice(2, 6)
"""Of an account's nearest others. The first two may be the same person."""
APART = (
    "Both are of another kind than the rest, so the likeness may be one of language, encoding, "
    "genre or subject. Add accounts of their kind by six or more other people."
)


@dataclass(frozen=True)
class Measures:
    kernel: Kernel
    likeness: Array
    agreement: Array
    has_one_work: Array
    subject: float
    """The share of words, beside grammar, in what makes the accounts like themselves."""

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
        by_words = total.steadiness().clip(min=0).mean()
        total.scale(_share(_WORDS, _WORDING))
        total.add(kernel(_WORDING, accounts, unspaced), _share(_WORDING, _WORDS))
        most = likeness(total.between).astype(np.float16)  # a bound needs no more precision
        agreement = total.agreements()
        total.add(kernel(_LETTERS, accounts, unspaced), _share(_LETTERS, _GRAMMAR))
        grammar = kernel(_GRAMMAR, accounts, unspaced)
        total.add(grammar, _share(_GRAMMAR, _LETTERS))
        subject = float(by_words / (by_words + grammar.steadiness().clip(min=0).mean() + 1e-9))
        np.minimum(likeness(grammar.between), most, out=most)
        np.minimum(grammar.agreements(), agreement, out=agreement)
        del grammar
        most += _SLACK
        agreement += _SLACK
        np.minimum(total.agreements(), agreement, out=agreement)
        alike = np.minimum(likeness(total.between), most)
        return cls(total, alike, agreement, accounts.has_one_work, subject)

    def rows(self) -> Iterator[tuple[Array, Array]]:
        """For each account against all later ones: the terms, and the share that has one work."""
        single, size = self.has_one_work / 2, len(self.has_one_work)
        others = (np.delete(own, row).astype(float) for row, own in enumerate(self.agreement))
        crowds = np.array([np.sort(own)[::-1][_CROWD].mean() for own in others]).clip(0, 1) / 2
        for row in range(size - 1):
            later = slice(row + 1, None)
            pairs = self.likeness[row, later], self.agreement[row, later].astype(float)
            terms = searches.terms(*pairs, crowds[row] + crowds[later], self.subject, size)
            yield terms, single[row] + single[later]

    def recognised(self) -> float:
        offsets = self.kernel.offsets()
        rivals = [
            np.delete(own - offsets, row).max() for row, own in enumerate(self.kernel.between)
        ]
        return float(np.mean(self.kernel.within - offsets > rivals))


def _share(part: Design, rest: Design) -> float:
    return sum(view.weight for view in part.views) / sum(v.weight for v in part.views + rest.views)


def isolations(training: Training) -> Array:
    """As shares of the limit that `attribute` sets, where a questioned text adds its signs."""
    kinds = Kinds.learned_from(training, tuning.TUNING)
    return kinds.isolations / kinds.limits.isolation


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
    are_apart = (isolations(training) > searches.LINES.isolation) | np.array(are_foreign)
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
    graph = coo_array((np.ones(len(first)), (first, second)), (len(names), len(names)))
    labels = connected_components(graph, directed=False)[1]
    members = (np.flatnonzero(labels == label) for label in dict.fromkeys(labels[first].tolist()))
    return tuple(tuple(names[account] for account in own) for own in members)
