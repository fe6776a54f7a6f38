"""Delta: the author whose mean z-scores of the commonest words are nearest (Burrows 2002)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.distances.delta import DELTA_TERMS, delta_distances, scaling
from whosehand.errors import require_choice, require_whole_number
from whosehand.features.counting import count
from whosehand.features.display import as_spelt
from whosehand.features.frequencies import count_each, frequency_table, most_frequent
from whosehand.features.occurrences import occurrences
from whosehand.features.spec import NgramSettings, NgramSpec
from whosehand.parallel import run_on_texts
from whosehand.scorers.base import Contributions
from whosehand.scorers.cng import require_ngrams
from whosehand.trials.training import Training


@dataclass(frozen=True)
class Delta(NgramSettings):
    name: ClassVar[str] = "delta"
    default: ClassVar[NgramSpec] = NgramSpec(1, "word")

    L: int = 1000
    distance: str = "cosine"

    def __post_init__(self) -> None:
        require_whole_number("-L", self.L)
        require_choice("--distance", self.distance, DELTA_TERMS)
        super().__post_init__()

    def fit(self, training: Training) -> DeltaScorer:
        counted = count_each(training.texts, self.spec)
        usable = [index for index, counts in enumerate(counted) if len(counts)]
        labels = training.labels[usable]
        sizes = np.bincount(labels, minlength=len(training.authors))
        require_ngrams(training.authors, sizes, self.spec)
        keys = most_frequent(counted, self.L)
        table = frequency_table([counted[index] for index in usable], keys)
        totals = np.zeros((len(sizes), len(keys)))
        np.add.at(totals, labels, table)
        return DeltaScorer(self.spec, self.distance, keys, *scaling(table), totals / sizes[:, None])


@dataclass(frozen=True)
class DeltaScorer:
    spec: NgramSpec
    distance: str
    keys: Array
    means: Array
    deviations: Array
    frequencies: Array
    """Each author's mean over their texts."""

    def scores(self, texts: Sequence[str]) -> Array:
        rows = list(run_on_texts(self._frequencies, texts, "Scoring"))
        table = np.array(rows).reshape(len(texts), len(self.keys))
        scores = -delta_distances(self._z(table), self._z(self.frequencies), self.distance)
        scores[~table.any(axis=1)] = np.nan
        return scores

    def _frequencies(self, text: str) -> Array:
        row: Array = frequency_table([count(text, self.spec)], self.keys)[0]
        return row

    def _z(self, frequencies: Array) -> Array:
        z: Array = (frequencies - self.means) / self.deviations
        return z

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        rates = np.vstack([self._frequencies(text), self.frequencies[[first, second]]])
        near, far = DELTA_TERMS[self.distance](self._z(rates[0]), self._z(rates[1:]))
        find = partial(occurrences, text, self.spec, self.keys)
        name = as_spelt(self.keys, self.spec, [text]).__getitem__
        return [Contributions(str(self.spec), far - near, name, rates, find)]
