"""Verification that learns from labelled pairs of texts by other people."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.ratios import Ratios, Scale
from whosehand.decisions.case import Pair
from whosehand.decisions.comparisons import Comparisons
from whosehand.errors import InputError
from whosehand.features.folding import Folding
from whosehand.features.letters import visible_length
from whosehand.features.passages import evenly
from whosehand.features.signs import Signs
from whosehand.features.style_space import StyleSpace, among_crowds, blind_folding, damped, damping
from whosehand.scorers.base import Trait
from whosehand.wording import counted

_FOLDS = 10
_LEAST_OF_A_KIND = 3
_PAIRS_OF_A_LENGTH = 250
_FAR_SHORTER = 3
_MOST_RIVALS, _LEAST_SPREAD = 200, 0.01
_MOST_LOST = 2.0
_CLEAR = 3.0
"""A lead of the surface that is reported, if the words have under half of it."""

Authors = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Likeness:
    """How far the cosine of two texts, in one space, leads their cosines with the pairs' texts."""

    space: StyleSpace
    directions: Array
    rivals: list[Array]
    """Vectors of the pairs' known texts, and of their questioned. Format 1 has the bare cosine."""

    @classmethod
    def learn(cls, pairs: Sequence[Pair], folding: Folding | None) -> tuple[Likeness, Array]:
        """And each pair's lead, from a fit without any of its texts."""
        space, roots = StyleSpace.learn(_sides(pairs), folding)
        same = np.array([bool(pair.same) for pair in pairs])
        faults = [space.faults([pair.questioned for pair in pairs])] if folding else []

        def fitted(kept: Array, asked: Array) -> tuple[Likeness, Array]:
            own = space.standardised([table[np.tile(kept, 2)] for table in roots])
            known, questioned = sides = np.split(own.placed(roots), 2)
            directions = damping(np.vstack([(known - questioned)[kept & same], *faults]))
            rows = evenly(kept.nonzero()[0].tolist(), _MOST_RIVALS)
            rivals = [damped(side[rows], directions).astype(np.float32) for side in sides]
            likeness = cls(own, directions, rivals)
            table = likeness.leads(*(damped(side[asked], directions) for side in sides))
            return likeness, table.diagonal()

        leads = np.zeros(len(pairs))
        for fold in folds(pairs, _FOLDS):
            if not (kept := apart(pairs, [pairs[index] for index in fold])).any():
                raise InputError("Too many of the labelled pairs share a text. Give other pairs.")
            leads[fold] = fitted(kept, fold)[1]
        return fitted(np.ones(len(pairs), bool), np.zeros(0, int))[0], leads

    def vectors(self, texts: Sequence[str]) -> Array:
        return damped(self.space.vectors(texts), self.directions)

    def leads(self, known: Array, questioned: Array) -> Array:
        """Questioned texts in rows. A long or bland text is near to all, and so leads none."""
        cosines: Array = questioned @ known.T
        if not self.rivals:
            return cosines
        over_known = lead(cosines, questioned @ self.rivals[0].T)
        over_questioned = lead(cosines.T, known @ self.rivals[1].T).T
        leads: Array = np.minimum(over_known, over_questioned)
        return leads


def lead(cosines: Array, others: Array) -> Array:
    """In standard deviations of each row's `others`. By medians, as a few may share its author."""
    centres = np.median(others, axis=1, keepdims=True)
    spreads = 1.4826 * np.median(np.abs(others - centres), axis=1, keepdims=True)
    leads: Array = (cosines - centres) / np.maximum(spreads, _LEAST_SPREAD)
    return leads


def guarded(blind: Array, surface: Array) -> Array:
    """For ranking: typography may lower the lead of the words, within a limit, but not raise it."""
    scores: Array = surface.clip(blind - _MOST_LOST, blind)
    return scores


def words_alone(*leads: Array) -> Array:
    """For verdicts. Were the surface to clear some people, a shared trait would take that away."""
    return leads[0]


@dataclass(frozen=True)
class PairScorer:
    likenesses: list[Likeness]
    """One that is blind to typography, and one that is not. Format 1 has the second alone."""

    @classmethod
    def learn(cls, pairs: Sequence[Pair], known: Authors) -> tuple[PairScorer, list[Array]]:
        """The scorer, blind to the quirks of `known`, and the pairs' held-out leads."""
        foldings = blind_folding(_sides(pairs), known), None
        likenesses, leads = zip(*(Likeness.learn(pairs, own) for own in foldings), strict=True)
        return cls(list(likenesses)), list(leads)

    def profiles(self, known: Authors) -> list[Array]:
        return [own.vectors([" ".join(texts) for texts in known]) for own in self.likenesses]

    def leads(self, profiles: list[Array], texts: Sequence[str]) -> list[Array]:
        both = zip(self.likenesses, profiles, strict=True)
        return [own.leads(known, own.vectors(texts)) for own, known in both]

    def scores(self, pairs: Sequence[Pair]) -> Array:
        profiles = self.profiles([pair.known for pair in pairs])
        return guarded(*self.leads(profiles, [pair.questioned for pair in pairs])).diagonal()


def calibrated(
    pairs: Sequence[Pair], known: Authors = (), score: Callable[..., Array] = guarded
) -> tuple[PairScorer, Ratios]:
    """Many pairs are calibrated in groups, by the length of their questioned texts."""
    same = np.array([bool(pair.same) for pair in pairs])
    if min(same.sum(), (~same).sum()) < _LEAST_OF_A_KIND:
        raise InputError(
            f"Calibration needs at least {_LEAST_OF_A_KIND} same-author and as many different-"
            f"author pairs that share no text with the case, but has {same.sum()} and "
            f"{(~same).sum()}. Give more labelled pairs: a hundred is a good number."
        )
    scorer, leads = PairScorer.learn(pairs, known)
    scores = score(*leads)
    lengths = np.array([max(visible_length(pair.questioned), 1) for pair in pairs])
    number = max(2 * int(np.bincount(same, minlength=2).min()) // _PAIRS_OF_A_LENGTH, 1)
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
    profiles: list[Array]
    ratios: Ratios
    population: str
    signs: Signs | None = None

    @classmethod
    def fit(
        cls, authors: list[str], known: Sequence[Sequence[str]], pairs: Sequence[Pair]
    ) -> PairVerifier:
        scorer, ratios = calibrated(pairs, known, words_alone)
        unspaced = scorer.likenesses[0].space.reading.unspaced
        signs = Signs.learned_from(among_crowds(known, _sides(pairs), unspaced), unspaced)
        population = f"those of the {counted(len(pairs), 'pair')}"
        return cls(authors, scorer, scorer.profiles(known), ratios, population, signs)

    def compare(self, texts: Sequence[str]) -> Comparisons:
        lengths = np.array([visible_length(text) for text in texts])
        leads = self.scorer.leads(self.profiles, texts)
        scores = words_alone(*leads)
        comparisons = Comparisons(
            self.authors, lengths, scores, *self.ratios.assess(scores, lengths), self.population
        )
        comparisons.traits = list(map(self._trait, texts, leads[0], leads[-1], strict=True))
        comparisons.withhold(
            _FAR_SHORTER * lengths < self.ratios.lengths[0],
            "It is far shorter than the labelled pairs' texts. Give pairs of about its length.",
        )
        comparisons.withhold_short(np.zeros_like(scores))
        return comparisons

    def _trait(self, text: str, blind: Array, surface: Array) -> Trait | None:
        author = int(surface.argmax())
        if not self.signs or surface[author] < max(_CLEAR, 2 * blind[author]):
            return None
        name = self.signs.shared(text, author)
        return Trait(author, name) if name else None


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
