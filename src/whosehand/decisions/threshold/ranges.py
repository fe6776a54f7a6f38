"""Each author's own distances for passages of one length, beside other writers' distances."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.metrics import thinned
from whosehand.decisions.case import VerificationTraining
from whosehand.features.letters import visible_length
from whosehand.features.passages import passage
from whosehand.results.validation import OwnRange
from whosehand.trials.training import Training

_MOST_OTHERS, _MOST_OF_A_TEXT, _MOST_CHARTED = 200, 4, 24


@dataclass(frozen=True)
class Ranges:
    """A row for each author, ascending and padded with NaN."""

    own: Array
    characters: Array
    """The length of the own passages, which is less than was wanted if the works are short."""
    others: Array
    others_accepted: Array

    @classmethod
    def of(cls, own: Sequence[Array], characters: Sequence[int]) -> Ranges:
        unknown = np.full(len(own), np.nan)
        return cls(_padded(own), np.array(characters), unknown[:, None], unknown)

    @property
    def thresholds(self) -> Array:
        largest: Array = np.fmax.reduce(self.own, axis=1)
        return largest

    def with_others(
        self, measure: Callable[[Sequence[str]], Array], case: VerificationTraining, length: int
    ) -> Ranges:
        """With the distances of passages by the other writers."""
        if len(case.writers.authors) < 2:
            return self
        labels, passages = _sample(case.writers, length)
        others = [
            distances[(labels != label) & ~np.isnan(distances)]
            for label, distances in zip(case.candidates, measure(passages).T, strict=True)
        ]
        shares = [
            (distances <= threshold).mean() if len(distances) else np.nan
            for distances, threshold in zip(others, self.thresholds, strict=True)
        ]
        charted = _padded([thinned(distances, _MOST_CHARTED) for distances in others])
        return replace(self, others=charted, others_accepted=np.array(shares))

    def of_author(self, column: int, basis: str) -> OwnRange | None:
        rows = self.own[column], self.others[column]
        own, others = (tuple(row[~np.isnan(row)].tolist()) for row in rows)
        accepted = float(self.others_accepted[column]) if others else None
        return OwnRange(own, own[-1], basis, accepted, others) if own else None


def _sample(writers: Training, length: int) -> tuple[Array, list[str]]:
    """Passages from across the corpus, each writer's from their texts that are long enough."""
    sizes = np.array([len(text) for text in writers.texts])
    longest = np.zeros(len(writers.authors))
    np.maximum.at(longest, writers.labels, sizes)
    usable = (sizes >= np.minimum(length, longest[writers.labels] / 2)).nonzero()[0]
    chosen = thinned(usable, _MOST_OTHERS).astype(int)
    labels, passages = [], []
    for index in chosen.tolist():
        text, size = writers.texts[index], visible_length(writers.texts[index])
        number = max(min(_MOST_OTHERS // len(chosen), size // length, _MOST_OF_A_TEXT), 1)
        passages += [passage(text, size, length, (at + 0.5) / number) for at in range(number)]
        labels += [writers.labels[index]] * number
    return np.array(labels), passages


def _padded(rows: Sequence[Array]) -> Array:
    table = np.full((len(rows), max(1, *map(len, rows))), np.nan)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = np.sort(row)
    return table
