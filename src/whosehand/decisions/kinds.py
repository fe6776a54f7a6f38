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
from whosehand.calibration.leads import leads
from whosehand.calibration.ratios import DECISIVE
from whosehand.calibration.tuning import Tuning
from whosehand.features.common_words import PASSAGE, CommonWords
from whosehand.features.folding import Folding
from whosehand.features.letters import are_unspaced
from whosehand.features.passages import evenly, excerpted
from whosehand.features.quirks import learn_folding, sampled
from whosehand.features.tokens import flattened
from whosehand.parallel import batches
from whosehand.trials.scores import Trials, at_lengths
from whosehand.trials.training import Training

_WORDS = 60
"""For distances. Directions use all that are counted."""
_RIVALS = 11
"""Their median is of the author's kind once six of them are."""
_MANY_AUTHORS = 25
_RIDGE = 0.3
"""Added to the words' variances, in units of their mean, before the covariance is inverted."""
_FLOOR = 0.1
"""Squared distances well under this are all alike."""
_GAIN = 0.2
"""The log of how much more a true text leads than a trial, for which a work was held out."""
# Past these, a sign says no more.
_MOST_LACK, _MOST_SCATTER, _MOST_LENGTHS, _MOST_LEAD, _MOST_RATIO = 0.6, 0.3, 4, 2, 5
_MOST_COMPARED, _MOST_POOLED = 500, 50
_ALL_CHARACTERS, _LEAST_CHARACTERS, _MOST_CHARACTERS = 1_500_000, 5000, 40_000
_WORK_CHARACTERS, _TEXT_CHARACTERS = 1500, 12_000

AUTHOR_WEIGHTS = ("distance_weight", "whitened_weight", "scatter_weight", "length_weight")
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
    """Two logistic regressions: on an author with no rivals, and on a text unlike their works."""

    stray_weight: float
    unfamiliar_weight: float
    text_weight: float
    isolation: float
    remoteness: float
    lead_weight: float
    ratio_weight: float
    """With the one before, absent from some saved models."""

    @classmethod
    def of(cls, tuning: Tuning) -> Limits:
        return cls(*(getattr(tuning, entry.name) for entry in fields(cls)))

    def strangeness(self, signs: Array) -> Array:
        found: Array = signs[:, 0] + self.unfamiliar_weight * signs[:, 1]
        return found

    def doubts(self, isolations: Array, signs: Array) -> Array:
        """For each author's isolation and text's signs: why their likeness may mislead, or None.

        The signs are those of `Kinds.signs`, and then that of `ratio_sign`.
        """
        strangeness, (strays, leads, ratios) = self.strangeness(signs), signs.T[2:]
        apart = isolations + self.text_weight * strangeness.clip(min=0) + self.lead_weight * leads
        remote = strangeness + self.stray_weight * strays + self.ratio_weight * ratios
        reasons = np.full(len(signs), None)
        reasons[(apart > self.isolation) | (remote > self.remoteness)] = REMOTE
        reasons[(apart > self.isolation) & (2 * isolations > self.isolation)] = ISOLATED
        return reasons


def ratio_sign(log10_lrs: Array) -> Array:
    """Of unbounded ratios. A stray work or two can give a stranger a verdict, but seldom more."""
    return log10_lrs.clip(DECISIVE, _MOST_RATIO)


@dataclass(frozen=True)
class UsualLeads:
    """A stranger of an author's kind falls short of that author's usual lead, or overshoots it
    by being more typical of the kind than they are.
    """

    lengths: Array
    leads: Array
    """For each length, over all trials."""
    shares: Array
    """Of those, for each author."""

    @classmethod
    def learned_from(cls, trials: Trials) -> UsualLeads:
        levels = sorted(trials.by_length(), key=lambda own: np.median(own.probes.lengths))
        authors, usual, own = trials.scores.shape[1], [], []
        for level in levels:
            found, truth = leads(level.scores, level.probes.truth), level.probes.truth
            usual.append(max(found.mean(), 1e-9))
            # Half a trial of the usual lead stands in for those that an author lacks.
            total = np.bincount(truth, found, authors) + usual[-1] / 2
            own.append(total / (np.bincount(truth, minlength=authors) + 1 / 2))
        lengths = np.array([max(np.median(level.probes.lengths), 1) for level in levels])
        return cls(lengths, np.array(usual), (np.sum(own, axis=0) / sum(usual)).clip(min=0.2))

    def sign(self, scores: Array, lengths: Array, authors: Array) -> Array:
        """How far each text's lead is from that of an author's own held-out passages, in logs."""
        expected = at_lengths(self.leads, self.lengths, lengths) * self.shares[authors]
        shares = (leads(scores, authors) / expected).clip(1 / _MOST_LEAD, _MOST_LEAD)
        found: Array = np.abs(np.log(shares) - _GAIN)
        return found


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
    usual: UsualLeads | None = None

    @classmethod
    def learned_from(
        cls,
        training: Training,
        tuning: Tuning,
        folding: Folding | None = None,
        trials: Trials | None = None,
    ) -> Kinds:
        return cls.with_author_signs(training, tuning, folding, trials)[0]

    @classmethod
    def with_author_signs(
        cls, training: Training, tuning: Tuning, folding: Folding | None, trials: Trials | None
    ) -> tuple[Kinds, Array]:
        """Also the columns that are weighed into the isolations."""
        samples = _samples(training)
        pooled = [" ".join(own) for own in evenly(samples, _MOST_POOLED)]
        common = CommonWords.learned_from(pooled, folding or _folding(pooled))
        found = common.passages([text for own in samples for text in own])
        owners = np.arange(len(samples)).repeat(list(map(len, samples)))
        centres, passages = found.means(found.roots, owners)
        deviations = found.roots - centres[owners[found.texts]]
        deviations *= np.sqrt(np.minimum(found.sizes / PASSAGE, 1))[:, None]
        # With hardly any passages to compare, counts are taken to be Poisson.
        covariance = deviations.T @ deviations + np.eye(centres.shape[1]) / 4 / PASSAGE
        covariance /= len(deviations) - len(centres) + 1
        centres, first = centres[:, :_WORDS], covariance[:_WORDS, :_WORDS]
        signs = _author_signs(centres, passages, first, training)
        kinds = cls(
            common,
            found.means(found.roots)[0].astype(np.float16),
            owners.searchsorted(np.arange(len(samples) + 1)),
            centres,
            passages,
            [float(first.trace()), float(covariance.trace())],
            [float(np.median(found.unfamiliar)), max(float(found.unfamiliar.std()), 0.01)],
            signs @ [getattr(tuning, name) for name in AUTHOR_WEIGHTS],
            Limits.of(tuning),
            UsualLeads.learned_from(trials) if trials else None,
        )
        return kinds, signs

    def signs(self, texts: Sequence[str], scores: Array, lengths: Array, authors: Array) -> Array:
        """Four columns of signs, for each text and an author whom it favours.

        Its squared distance from their centre, less what chance gives; how many unfamiliar words
        it has; how far it lies towards a work that strays from their others; and its lead.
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
            (found.means(found.unfamiliar)[0] - median) / deviation * np.sqrt(passages.clip(max=1)),
            strays * np.sqrt(np.minimum(passages, 2)),
            self.usual.sign(scores, lengths, authors) if self.usual else np.zeros(len(texts)),
        )
        return np.transpose(columns)

    def doubts(
        self, texts: Sequence[str], scores: Array, lengths: Array, ratios: Array, favoured: Array
    ) -> Array:
        """For texts in rows and the authors whom they favour, why that may mislead, or None."""
        reasons = np.full(favoured.shape, None)
        rows, authors = favoured.nonzero()
        if len(rows):
            asked = [texts[row] for row in rows.tolist()]
            signs = self.signs(asked, scores[rows], lengths[rows], authors)
            signs = np.column_stack([signs, ratio_sign(ratios[rows, authors])])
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


def _author_signs(centres: Array, passages: Array, covariance: Array, training: Training) -> Array:
    """Four columns of signs that an author has no rivals of their kind, as AUTHOR_WEIGHTS."""
    rivals = centres[_nearest_rivals(centres)]
    apart, variance = centres - np.median(rivals, axis=1), covariance.trace()
    plain = np.square(apart).sum(axis=1) / variance
    # Words that rise and fall together from passage to passage count once.
    inverse = np.linalg.inv(covariance + np.eye(_WORDS) * _RIDGE * variance / _WORDS)
    whitened = (apart @ inverse * apart).sum(axis=1) / (inverse * covariance).sum()
    distances = (np.array([plain, whitened]) - 1 / passages).clip(min=0) + _FLOOR
    # The nearest rivals of one among a few of a kind are of both kinds.
    scatter = rivals.var(axis=1).sum(axis=1) / variance + _FLOOR / 5
    # A person adds pet words, where a genre also does without words that the others need.
    lack = 2 * np.square(apart.clip(max=0)).sum(axis=1) / variance - 1 / passages
    # Works of another length bear out what words suggest, but alone may only be joined files.
    sizes = np.log([np.median(list(map(len, works))) + 1 for works in training.works_of_each()])
    oddness = np.abs(sizes - np.median(sizes)).clip(max=np.log(_MOST_LENGTHS))
    logs = np.log(distances / np.median(distances, axis=1, keepdims=True))
    columns = (
        # Among few authors, an odd one raises the others' distances too.
        logs[0] * np.sqrt(_MANY_AUTHORS / min(len(centres), _MANY_AUTHORS)),
        logs[1],
        np.log(scatter / np.median(scatter)).clip(0, _MOST_SCATTER),
        oddness * (lack / _MOST_LACK).clip(0, 1),
    )
    return np.transpose(columns)


def _folding(authors: Sequence[str]) -> Folding:
    unspaced = are_unspaced(authors)
    samples = sampled([[flattened(text, unspaced)] for text in authors], unspaced)
    return learn_folding(samples, unspaced)


def _nearest_rivals(centres: Array) -> Array:
    compared = np.array(evenly(range(len(centres)), _MOST_COMPARED))
    others = centres[compared]
    distances = np.square(others).sum(axis=1) - 2 * centres @ others.T
    distances[compared, np.arange(len(compared))] = np.inf
    nearest = distances.argsort(axis=1, kind="stable")[:, : min(_RIVALS, len(compared) - 1)]
    rivals: Array = compared[nearest]
    return rivals
