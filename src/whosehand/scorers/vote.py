"""CNG with weighted voting over many n and L (Kešelj and Cercone 2004)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.distances.profiles import ProfileIndex
from whosehand.errors import require_choice
from whosehand.features.counting import profile_of
from whosehand.features.spec import NgramSpec
from whosehand.parallel import run_on_texts
from whosehand.scorers.base import TIE, Contributions
from whosehand.scorers.cng import Cng, joined_texts
from whosehand.trials.training import Training

SIZES = (3, 4, 5, 6, 7, 8)
LENGTHS = (1000, 2000, 3000, 4000, 5000)


@dataclass(frozen=True)
class CngVote:
    name: ClassVar[str] = "cng-vote"

    unit: str = "byte"
    distance: str = "cng"

    def __post_init__(self) -> None:
        require_choice("--unit", self.unit, ("byte", "char"))
        # A vote is a ratio of distances, which Bennett's signed measure cannot give.
        require_choice("--distance", self.distance, ("cng", "cng-union", "euclidean"))

    def fit(self, training: Training) -> VoteScorer:
        texts = joined_texts(training)
        voters = [Cng(n=n, unit=self.unit, L=LENGTHS[-1], distance=self.distance) for n in SIZES]
        return VoteScorer([voter.spec for voter in voters], [v.index(texts) for v in voters])


@dataclass(frozen=True)
class VoteScorer:
    specs: list[NgramSpec]
    indexes: list[ProfileIndex]

    def scores(self, texts: Sequence[str]) -> Array:
        rows = [votes.sum(axis=0) for votes in run_on_texts(self._votes, texts, "Voting")]
        return np.array(rows).reshape(len(texts), self.indexes[0].size)

    def _votes(self, text: str) -> Array:
        """A row for each n and L, in which the nearest author gets 1 - d₁/d₂."""
        distances = np.concatenate(
            [
                index.distances_by_length(profile_of(text, spec, LENGTHS[-1]), LENGTHS)
                for spec, index in zip(self.specs, self.indexes, strict=True)
            ]
        )
        if np.isnan(distances).all():
            return distances
        nearest, next_nearest = np.sort(distances, axis=1)[:, :2].T
        voters = (nearest < next_nearest * (1 - TIE)).nonzero()[0]
        votes = np.zeros_like(distances)
        votes[voters, distances[voters].argmin(axis=1)] = 1 - nearest[voters] / next_nearest[voters]
        return votes

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        """A total of votes has no n-grams behind it, so the features are the voters."""
        votes = self._votes(text)
        names = [f"n={spec.n}, L={L}" for spec in self.specs for L in LENGTHS]
        return [Contributions.unitemised("votes", names, votes[:, first] - votes[:, second])]
