"""Delta: the author whose mean z-scores of the commonest words are nearest (Burrows 2002)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.distances.delta import DELTA_TERMS, delta_distances, scaling
from whosehand.errors import InputError, require_choice
from whosehand.features.counting import Counts, count
from whosehand.features.display import as_spelt
from whosehand.features.frequencies import frequency_table
from whosehand.features.occurrences import occurrences
from whosehand.features.selection import Selection
from whosehand.features.spec import NgramSpec
from whosehand.parallel import run_on_texts
from whosehand.scorers.base import Contributions
from whosehand.scorers.cng import require_ngrams
from whosehand.trials.training import Training
from whosehand.wording import listed


@dataclass(frozen=True)
class Delta(Selection):
    name: ClassVar[str] = "delta"

    distance: str = "cosine"

    def __post_init__(self) -> None:
        require_choice("--distance", self.distance, DELTA_TERMS)
        super().__post_init__()

    def fit(self, training: Training) -> DeltaScorer:
        samples = list(run_on_texts(self._counted_samples, training.texts, "Counting"))
        counted, labels = self.usable(training, samples)
        keys = self.chosen(counted)
        table = frequency_table(counted, keys)
        return DeltaScorer(
            self.spec, self.distance, keys, *scaling(table), author_means(table, labels)
        )

    def usable(
        self, training: Training, samples: Sequence[Sequence[Counts]]
    ) -> tuple[list[Counts], Array]:
        """Of each known text's `samples`, those that hold anything, and their authors."""
        counted = [counts for own in samples for counts in own]
        labels = training.labels.repeat(list(map(len, samples)))
        if short := [a for label, a in enumerate(training.authors) if label not in labels]:
            raise InputError(
                f"No known text of {listed(short)} has the {self.sample_size:,} words of one "
                "sample. Give a smaller --sample-size.",
                "sample_size",
            )
        labels = labels[[len(counts) > 0 for counts in counted]]
        sizes = np.bincount(labels, minlength=len(training.authors))
        require_ngrams(training.authors, sizes, self.spec)
        return list(filter(len, counted)), labels

    def _counted_samples(self, text: str) -> list[Counts]:
        return [count(sample, self.spec) for sample in self.samples(text)]


def author_means(table: Array, labels: Array) -> Array:
    sizes = np.bincount(labels)
    totals = np.zeros((len(sizes), table.shape[1]))
    np.add.at(totals, labels, table)
    return totals / sizes[:, None]


@dataclass(frozen=True)
class DeltaScorer:
    spec: NgramSpec
    distance: str
    keys: Array
    means: Array
    deviations: Array
    frequencies: Array
    """Each author's mean over their texts."""

    @property
    def used(self) -> dict[str, int]:
        return {"L": len(self.keys)}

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
