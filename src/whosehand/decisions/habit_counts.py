"""How often writers use habits, and how much one habit's count in a text can say."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise, repeat
from math import ceil

import numpy as np
lazy from scipy.special import gammaln, logsumexp

from whosehand.arrays import Array
from whosehand.features.habits import Wording
from whosehand.features.passages import even_bounds, excerpted

_FEWEST_PASSAGES, _MOST_PASSAGES = 4, 10
_PRIOR_USES, _PRIOR_FREEDOM, _USUAL_BURSTS = 0.5, 3, 1.5
_DRIFT = 0.04
"""The squared coefficient of variation of a writer's rate from work to work, however well known."""
_TEMPER = 0.4
"""The power of the mean over other writers. At 1, one of two could hide what the other lacks."""
_PAUSE = re.compile(r"[.!?,;。、،।]")


@dataclass(frozen=True)
class Counts:
    """With writers in rows and habits in columns."""

    uses: Array
    passages: Array
    """How many of the writer's passages have the habit."""
    scatter: Array
    """Pearson's χ² of its uses over those passages."""
    sizes: Array
    """Each writer's words."""
    parts: Array
    """Each writer's passages."""

    @classmethod
    def stacked(cls, rows: Sequence[Counts]) -> Counts:
        return cls(*(np.concatenate([getattr(row, f.name) for row in rows]) for f in fields(cls)))

    def selected(self, rows: list[int], columns: list[int]) -> Counts:
        cells = np.ix_(rows, columns)
        uses, passages, scatter = (
            t[cells].astype(float) for t in (self.uses, self.passages, self.scatter)
        )
        return Counts(uses, passages, scatter, self.sizes[rows], self.parts[rows])

    @property
    def rates(self) -> Array:
        rates: Array = self.uses / np.maximum(self.sizes, 1)[:, None]
        return rates

    def log_ratios(self, text: Counts) -> Array:
        """Of each habit's count in a text, from the first writer and from a random other.

        A count is negative binomial, about a rate that leans on the mean of all. A subject word
        comes in bursts, so counts are first divided by their scatter within writers.
        """
        freedom = (self.parts - 1) @ (self.uses > 0)
        bursts = (self.scatter.sum(axis=0) + _USUAL_BURSTS * _PRIOR_FREEDOM) / (
            freedom + _PRIOR_FREEDOM
        )
        bursts = np.maximum(bursts, 1)
        usual = self.rates.mean(axis=0) + _PRIOR_USES / max(self.sizes.sum(), 1)
        seen = _PRIOR_USES + self.uses / bursts
        rates = seen / (_PRIOR_USES / usual + self.sizes[:, None] / bursts)
        count, mean = text.uses[0] / bursts, rates * max(text.sizes[0], 1) / bursts
        shape = 1 / (1 / seen + _DRIFT)
        logs = gammaln(count + shape) - gammaln(shape)
        logs += count * np.log(mean / (mean + shape)) + shape * np.log(shape / (mean + shape))
        ratios: Array = (
            logs[0] - (logsumexp(_TEMPER * logs[1:], axis=0) - np.log(len(logs) - 1)) / _TEMPER
        )
        return ratios


def counted_habits(places: Mapping[str, int], unspaced: bool, passages: list[str]) -> Counts:
    """One writer's row, for the habits that have places."""
    table, sizes = np.zeros((len(passages), len(places)), np.float32), np.zeros(len(passages))
    for row, passage in enumerate(passages):
        wording = Wording.of(passage, unspaced)
        found = np.fromiter(map(places.get, wording.keys(), repeat(len(places))), np.intp)
        table[row], sizes[row] = np.bincount(found, minlength=len(places) + 1)[:-1], wording.size
    uses = table.sum(axis=0, keepdims=True)
    expected = uses * (sizes / max(sizes.sum(), 1)).astype(np.float32)[:, None]
    scatter = (np.square(table - expected) / np.maximum(expected, 1e-9)).sum(axis=0, keepdims=True)
    spread = (table > 0).sum(axis=0, keepdims=True, dtype=np.uint8)
    return Counts(uses, spread, scatter, sizes.sum(keepdims=True), np.array([len(passages)]))


def passages_of(works: Sequence[str], most: int) -> list[str]:
    """A writer's works, cut or gathered into a few passages of `most` characters in all."""
    bounds = even_bounds(len(works), min(len(works), _MOST_PASSAGES))
    texts = ["\n\n".join(works[start:end]) for start, end in pairwise(bounds)]
    if sum(map(len, texts)) > most:
        texts = [excerpted(text, most // len(texts)) for text in texts]
    return [part for text in texts for part in _cut(text, ceil(_FEWEST_PASSAGES / len(texts)))]


def _cut(text: str, parts: int) -> list[str]:
    """Before a mark, so that no word or phrase is lost."""
    marks = (_PAUSE.search(text, start) for start in even_bounds(len(text), parts)[1:-1])
    bounds = sorted({0, *(mark.start() for mark in marks if mark), len(text)})
    return [text[start:end] for start, end in pairwise(bounds)] or [text]
