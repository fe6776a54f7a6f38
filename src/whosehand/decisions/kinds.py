"""Whether an author has rivals of their own kind, and whether a text is of that kind.

A scorer learns whatever sets an author apart. For the only blogger among journalists that is
blogging, and no trial can show it. Genre moves the commonest words far more than a person does,
so kind is measured on them, in units of the variance among one author's passages.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.tuning import Tuning
from whosehand.features.common_words import PASSAGE, CommonWords
from whosehand.features.folding import Folding
from whosehand.features.letters import are_unspaced
from whosehand.features.passages import evenly, excerpted
from whosehand.features.quirks import learn_folding, sampled
from whosehand.features.tokens import flattened
from whosehand.parallel import batches
from whosehand.trials.training import Training

_WORDS = 60
"""For distances. Directions use all that are counted."""
_RIVALS = 11
"""Their median is of the author's kind once six of them are."""
_LEAST_MARGIN, _MARGIN_SHARE = 0.15, 0.6
"""Isolation is measured against the corpus's median, plus a margin for personal style."""
_USUAL_LENGTHS = 3
"""Within one kind, authors' works may be this many times as long or as short as is usual."""
_MOST_COMPARED, _MOST_POOLED = 500, 50
_ALL_CHARACTERS, _LEAST_CHARACTERS, _MOST_CHARACTERS = 1_500_000, 5000, 40_000
_WORK_CHARACTERS, _TEXT_CHARACTERS = 1500, 12_000

NO_SUPPORT = 0.3
"""The highest log10 ratio that likeness in kind can give: just under 2."""
ISOLATED = (
    "This author's known texts are of another kind than the others', so the likeness may be one of "
    "genre, period or subject. Add texts of that kind by six or more other people."
)
REMOTE = (
    "The text is of another kind than most of this author's, so the likeness may be one of genre, "
    "period or subject. Add texts of its kind, by this author and by six or more other people."
)


@dataclass(frozen=True)
class Limits:
    stray_weight: float
    unfamiliar_weight: float
    """Of the second and third of a text's signs, beside the first."""
    text_weight: float
    """Of the signs beside an author's isolation, which a narrow field of rivals can hide."""
    isolation: float
    remoteness: float

    @classmethod
    def of(cls, tuning: Tuning) -> Limits:
        return cls(*(getattr(tuning, entry.name) for entry in fields(cls)))

    def doubts(self, isolations: Array, signs: Array) -> Array:
        """For each author's isolation and text's signs: why their likeness may mislead, or None."""
        distances, strays, unfamiliar = signs.T
        strangeness = distances + self.unfamiliar_weight * unfamiliar
        is_isolated = isolations + self.text_weight * strangeness.clip(min=0) > self.isolation
        is_remote = strangeness + self.stray_weight * strays > self.remoteness
        reasons = np.full(len(signs), None)
        reasons[is_isolated | is_remote] = REMOTE
        reasons[is_isolated & (2 * isolations > self.isolation)] = ISOLATED
        return reasons


@dataclass(frozen=True)
class Kinds:
    common: CommonWords
    works: Array
    """The root frequencies of a sample of known works, author after author."""
    bounds: Array
    """Where each author's works begin."""
    centres: Array
    passages: Array
    """How many passages each author's centre rests on."""
    variances: list[float]
    """Among one author's passages: of the first words, and of all."""
    unfamiliar: list[float]
    """The median and the deviation of the known passages' shares of unfamiliar words."""
    isolations: Array
    limits: Limits

    @classmethod
    def learned_from(
        cls, training: Training, tuning: Tuning, folding: Folding | None = None
    ) -> Kinds:
        samples = _samples(training)
        pooled = [" ".join(own) for own in evenly(samples, _MOST_POOLED)]
        common = CommonWords.learned_from(pooled, folding or _folding(pooled))
        found = common.passages([text for own in samples for text in own])
        owners = np.arange(len(samples)).repeat(list(map(len, samples)))
        centres, passages = found.means(found.roots, owners)
        squares = np.square(found.roots - centres[owners[found.texts]])
        squares *= np.minimum(found.sizes / PASSAGE, 1)[:, None]
        # With hardly any passages to compare, counts are taken to be Poisson.
        variances = (squares.sum(axis=0) + 1 / 4 / PASSAGE) / (len(squares) - len(centres) + 1)
        variance, centres = float(variances[:_WORDS].sum()), centres[:, :_WORDS]
        apart = np.square(centres - _rivals_medians(centres)).sum(axis=1) / variance - 1 / passages
        usual = max(float(np.median(apart)), 0)
        return cls(
            common,
            found.means(found.roots)[0].astype(np.float16),
            owners.searchsorted(np.arange(len(samples) + 1)),
            centres,
            passages,
            [variance, float(variances.sum())],
            [float(np.median(found.unfamiliar)), max(float(found.unfamiliar.std()), 0.01)],
            apart / (usual + max(_LEAST_MARGIN, _MARGIN_SHARE * usual)) * _odd_lengths(training),
            Limits.of(tuning),
        )

    def signs(self, texts: Sequence[str], authors: Array) -> Array:
        """Three columns of signs that a text is of another kind than most of an author's works.

        Its squared distance from their centre, less what chance gives; how far it lies towards a
        work that strays from their others; and how many unfamiliar words it has.
        """
        found = self.common.passages([excerpted(text, _TEXT_CHARACTERS) for text in texts])
        positions, passages = found.means(found.roots)
        chance = 1 / passages + 1 / self.passages[authors]
        distances = np.square(positions[:, :_WORDS] - self.centres[authors]).sum(axis=1)
        strays = np.zeros(len(texts))
        for author in np.unique(authors).tolist():
            strays[authors == author] = self._towards_strays(positions[authors == author], author)
        median, deviation = self.unfamiliar
        columns = (
            (distances / self.variances[0] - chance) / np.maximum(chance, 1),
            strays * np.sqrt(np.minimum(passages, 2)),
            (found.means(found.unfamiliar)[0] - median) / deviation * np.sqrt(passages.clip(max=1)),
        )
        return np.transpose(columns)

    def doubts(self, texts: Sequence[str], favoured: Array) -> Array:
        """For texts in rows and the authors whom they favour, why that may mislead, or None."""
        reasons = np.full(favoured.shape, None)
        rows, authors = favoured.nonzero()
        if len(rows):
            signs = self.signs([texts[row] for row in rows.tolist()], authors)
            reasons[rows, authors] = self.limits.doubts(self.isolations[authors], signs)
        return reasons

    def _towards_strays(self, positions: Array, author: int) -> Array:
        """The furthest that each text goes along a line from an author's other works to one."""
        works = self.works[self.bounds[author] : self.bounds[author + 1]].astype(float)
        if len(works) < 3:  # of two, neither strays
            return np.zeros(len(positions))
        others = (works.sum(axis=0) - works) / (len(works) - 1)
        lines = works - others
        lines /= np.sqrt(np.square(lines).sum(axis=1, keepdims=True) * self.variances[1]) + 1e-12
        furthest: Array = (positions @ lines.T - (others * lines).sum(axis=1)).max(axis=1)
        return furthest


def _samples(training: Training) -> list[list[str]]:
    """Excerpts from each author's works. Short works are joined with their neighbours."""
    each = min(max(_ALL_CHARACTERS // len(training.authors), _LEAST_CHARACTERS), _MOST_CHARACTERS)
    bundles = (
        evenly(batches(works, _WORK_CHARACTERS), each // _WORK_CHARACTERS)
        for works in training.works_of_each()
    )
    return [[excerpted(" ".join(work), each // len(own)) for work in own] for own in bundles]


def _odd_lengths(training: Training) -> Array:
    """A factor from 1 to 2. A novel among posts is likelier of another kind than its words show."""
    logs = np.log([np.median(list(map(len, works))) + 1 for works in training.works_of_each()])
    factors: Array = (np.exp(np.abs(logs - np.median(logs))) / _USUAL_LENGTHS).clip(1, 2)
    return factors


def _folding(authors: Sequence[str]) -> Folding:
    unspaced = are_unspaced(authors)
    samples = sampled([[flattened(text, unspaced)] for text in authors], unspaced)
    return learn_folding(samples, unspaced)


def _rivals_medians(centres: Array) -> Array:
    compared = np.array(evenly(range(len(centres)), _MOST_COMPARED))
    others = centres[compared]
    distances = np.square(others).sum(axis=1) - 2 * centres @ others.T
    distances[compared, np.arange(len(compared))] = np.inf
    nearest = distances.argsort(axis=1, kind="stable")[:, : min(_RIVALS, len(compared) - 1)]
    medians: Array = np.median(others[nearest], axis=1)
    return medians
