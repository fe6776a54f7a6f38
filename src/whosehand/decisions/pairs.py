"""Verification that learns from labelled pairs of texts by other people."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.ratios import Ratios, Scale
from whosehand.decisions.case import Pair
from whosehand.decisions.comparisons import Comparisons
from whosehand.errors import InputError
from whosehand.features.letters import visible_length
from whosehand.features.style_space import StyleSpace, damped, damping
from whosehand.wording import counted

_FOLDS = 10
_LEAST_OF_A_KIND = 3
_PAIRS_OF_A_LENGTH = 250
_FAR_SHORTER = 3


@dataclass(frozen=True)
class PairScorer:
    space: StyleSpace
    directions: Array

    @classmethod
    def learn(cls, pairs: Sequence[Pair]) -> tuple[PairScorer, Array]:
        """The scorer, and each pair's score from one fitted without any of its texts."""
        space, roots = StyleSpace.learn(_sides(pairs))
        same = np.array([bool(pair.same) for pair in pairs])

        def fitted(kept: Array) -> tuple[PairScorer, Array, Array]:
            own = space.standardised([table[np.tile(kept, 2)] for table in roots])
            known, questioned = np.split(own.placed(roots), 2)
            return cls(own, damping((known - questioned)[kept & same])), known, questioned

        scores = np.zeros(len(pairs))
        for fold in folds(pairs, _FOLDS):
            if not (kept := apart(pairs, [pairs[index] for index in fold])).any():
                raise InputError("Too many of the labelled pairs share a text. Give other pairs.")
            scorer, *sides = fitted(kept)
            scores[fold] = np.vecdot(*(damped(side[fold], scorer.directions) for side in sides))
        return fitted(np.ones(len(pairs), bool))[0], scores

    def vectors(self, texts: Sequence[str]) -> Array:
        return damped(self.space.vectors(texts), self.directions)

    def scores(self, pairs: Sequence[Pair]) -> Array:
        scores: Array = np.vecdot(*np.split(self.vectors(_sides(pairs)), 2))
        return scores


def calibrated(pairs: Sequence[Pair]) -> tuple[PairScorer, Ratios]:
    """Many pairs are calibrated in groups, by the length of their questioned texts."""
    same = np.array([bool(pair.same) for pair in pairs])
    if min(same.sum(), (~same).sum()) < _LEAST_OF_A_KIND:
        raise InputError(
            f"Calibration needs at least {_LEAST_OF_A_KIND} same-author and as many different-"
            f"author pairs that share no text with the case, but has {same.sum()} and "
            f"{(~same).sum()}. Give more labelled pairs: a hundred is a good number."
        )
    scorer, scores = PairScorer.learn(pairs)
    lengths = np.array([max(visible_length(pair.questioned), 1) for pair in pairs])
    number = max(2 * min(same.sum(), (~same).sum()) // _PAIRS_OF_A_LENGTH, 1)
    by_kind = [kind.nonzero()[0][lengths[kind].argsort(kind="stable")] for kind in (same, ~same)]
    scales = []
    for both in zip(*(np.array_split(rows, number) for rows in by_kind), strict=True):
        rows = np.concatenate(both)
        scales.append(Scale.learned_from(scores[rows], same[rows], int(np.median(lengths[rows]))))
    return scorer, Ratios(scales)


@dataclass(frozen=True)
class PairVerifier:
    authors: list[str]
    scorer: PairScorer
    profiles: Array
    ratios: Ratios
    population: str

    @classmethod
    def fit(
        cls, authors: list[str], known: Sequence[Sequence[str]], pairs: Sequence[Pair]
    ) -> PairVerifier:
        scorer, ratios = calibrated(pairs)
        profiles = scorer.vectors([" ".join(texts) for texts in known])
        return cls(authors, scorer, profiles, ratios, f"those of the {counted(len(pairs), 'pair')}")

    def compare(self, texts: Sequence[str]) -> Comparisons:
        lengths = np.array([visible_length(text) for text in texts])
        scores = self.scorer.vectors(texts) @ self.profiles.T
        comparisons = Comparisons(
            self.authors, lengths, scores, *self.ratios.assess(scores, lengths), self.population
        )
        comparisons.withhold(
            _FAR_SHORTER * lengths < self.ratios.lengths[0],
            "It is far shorter than the labelled pairs' texts. Give pairs of about its length.",
        )
        comparisons.withhold_short(np.zeros_like(scores))
        return comparisons


def folds(pairs: Sequence[Pair], most: int) -> list[Array]:
    """Indices, with pairs that share their first known text side by side."""
    order = np.argsort([pair.works[0] for pair in pairs], kind="stable")
    return np.array_split(order, min(most, len(pairs)))


def apart(pairs: Sequence[Pair], others: Sequence[Pair]) -> Array:
    """Which of the pairs share no text with any of the others."""
    taken = {work for other in others for work in other.works}
    return np.array([taken.isdisjoint(pair.works) for pair in pairs], bool)


def _sides(pairs: Sequence[Pair]) -> list[str]:
    return [*(" ".join(pair.known) for pair in pairs), *(pair.questioned for pair in pairs)]
