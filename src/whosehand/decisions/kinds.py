"""Whether an author has rivals of their own kind, and whether a text is of that kind.

A scorer learns whatever sets an author apart. For the only blogger among journalists that is
blogging, and trials only hint at it. Genre moves the commonest words far more than a person does,
so kind is measured on them, in units of the variance among one author's passages.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.own_leads import OwnLeads
from whosehand.calibration.tuning import Tuning
from whosehand.decisions.limits import Limits
from whosehand.distances.separation import separation
from whosehand.features.common_words import PASSAGE, CommonWords
from whosehand.features.folding import Folding
from whosehand.features.letters import are_unspaced, visible_length
from whosehand.features.passages import evenly, excerpted
from whosehand.features.quirks import learn_folding, sampled
from whosehand.features.tokens import flattened
from whosehand.parallel import batches
from whosehand.trials.training import Training

_WORDS = 60
"""For distances. Directions use all that are counted."""
_RIVALS = 11
"""Their median is of the author's kind once six of them are."""
_APART = 3
"""Standard errors, between the known authors and a reference."""
_ONE_KIND = 0.3
"""The squared distance from their rivals that few writers of one genre exceed."""
_RIDGE = 0.3
"""Added to the words' variances, in units of their mean, before the covariance is inverted."""
_FLOOR = 0.1
"""Squared distances well under this are all alike."""
# Past these, a sign says no more.
_MOST_LACK, _MOST_SCATTER, _MOST_LENGTHS, _MOST_UNFAMILIAR = 0.6, 0.3, 4, 5
_MOST_COMPARED, _MOST_POOLED = 500, 50
_ALL_CHARACTERS, _LEAST_CHARACTERS, _MOST_CHARACTERS = 1_500_000, 5000, 40_000
_WORK_CHARACTERS, _TEXT_CHARACTERS = 1500, 12_000

AUTHOR_WEIGHTS = (
    "distance_weight",
    "whitened_weight",
    "scatter_weight",
    "length_weight",
    "private_weight",
)


@dataclass(frozen=True)
class Kinds:
    common: CommonWords
    works: Array
    """The root frequencies of a sample of known works, author after author."""
    passages: Array
    """How many each rests on."""
    bounds: Array
    """Where each author's works begin."""
    crowd: Array
    """The mean over the authors."""
    variances: list[float]
    """Among one author's passages: of the first words, and of all."""
    unfamiliar: list[float]
    """The median and the deviation of the known passages' shares of unfamiliar words."""
    isolations: Array
    limits: Limits
    leads: OwnLeads | None = None

    @classmethod
    def learned_from(
        cls,
        training: Training,
        tuning: Tuning,
        folding: Folding | None = None,
        leads: OwnLeads | None = None,
    ) -> Kinds:
        return cls.with_author_signs(training, tuning, folding, leads)[0]

    @classmethod
    def with_author_signs(
        cls, training: Training, tuning: Tuning, folding: Folding | None, leads: OwnLeads | None
    ) -> tuple[Kinds, Array]:
        """Also the columns that are weighed into the isolations."""
        samples = _samples(training)
        chosen = evenly(range(len(samples)), _MOST_POOLED)
        pooled = [samples[author] for author in chosen]
        common, shares = CommonWords.learned_from(pooled, folding or _folding(pooled))
        # A genre's own words look like its only writer's. Those not pooled count as usual.
        private = np.zeros(len(samples))
        private[list(chosen)] = np.log(shares / np.median(shares))
        found = common.passages([text for own in samples for text in own])
        owners = np.arange(len(samples)).repeat(list(map(len, samples)))
        centres, passages = found.means(found.roots, owners)
        deviations = found.roots - centres[owners[found.texts]]
        deviations *= np.sqrt(np.minimum(found.sizes / PASSAGE, 1))[:, None]
        # With hardly any passages to compare, counts are taken to be Poisson.
        covariance = deviations.T @ deviations + np.eye(centres.shape[1]) / 4 / PASSAGE
        covariance /= len(deviations) - len(centres) + 1
        first = covariance[:_WORDS, :_WORDS]
        signs = np.c_[_author_signs(centres[:, :_WORDS], passages, first, training), private]
        works, sizes = found.means(found.roots)
        kinds = cls(
            common,
            works.astype(np.float16),
            sizes,
            owners.searchsorted(np.arange(len(samples) + 1)),
            centres.mean(axis=0),
            [float(first.trace()), float(covariance.trace())],
            [float(np.median(found.unfamiliar)), max(float(found.unfamiliar.std()), 0.01)],
            signs @ [getattr(tuning, name) for name in AUTHOR_WEIGHTS],
            Limits.of(tuning),
            leads,
        )
        return kinds, signs

    def beside_reference(self, known: int) -> Kinds:
        """The writers past the first `known` are a reference.

        A few suspects who all differ from it in the same way have no rivals of their kind, even
        if none of them would stand out alone.
        """
        reference = evenly(range(known, len(self.isolations)), _MOST_COMPARED)
        if not 2 <= known <= (_RIVALS + 1) // 2 or len(reference) < 2:
            return self
        sampled_works = map(self._works_of, [*range(known), *reference])
        centres = np.array([np.average(works, 0, sizes) for works, sizes in sampled_works])
        if separation(_cosines(centres), known) < _APART:
            return self
        isolations = self.isolations.copy()
        isolations[:known] = np.inf
        return replace(self, isolations=isolations)

    def _works_of(self, author: int) -> tuple[Array, Array]:
        own = slice(*self.bounds[author : author + 2])
        return self.works[own].astype(float), self.passages[own]

    def signs(self, texts: Sequence[str], scores: Array, authors: Array) -> Array:
        """Seven columns, for each text, its scores and an author whom it favours.

        How many unfamiliar words it has; how far outside the other authors' kind it lies, and
        outside this author's too; how far a few of the author's works stray towards it; how many
        of its words no author has; and the two signs of `OwnLeads`.
        """
        found = self.common.passages([excerpted(text, _TEXT_CHARACTERS) for text in texts])
        lines, passages = found.means(found.roots)
        (strays, from_own), trust = np.zeros((2, len(texts))), passages.clip(max=1)
        for author in np.unique(authors).tolist():
            rows, (works, sizes) = authors == author, self._works_of(author)
            centre = np.average(works, 0, sizes)
            from_own[rows] = self._distances(lines[rows] - centre, passages[rows]) - 1 / sizes.sum()
            share = (centre - self.crowd) / (len(self.isolations) - 1)
            lines[rows] -= self.crowd - share  # from the mean of the other authors
            strays[rows] = _strays(lines[rows], works / np.sqrt(self.variances[1]), sizes)
        median, deviation = self.unfamiliar
        unfamiliar = (found.means(found.unfamiliar)[0] - median) / deviation * np.sqrt(trust)
        distances = self._distances(lines, passages)
        outlying = np.log((1 + np.maximum(distances * trust / _ONE_KIND, 1)) / 2)
        estranged = np.minimum(outlying, np.log1p(from_own.clip(min=0) * trust / _ONE_KIND))
        unfamiliar = unfamiliar.clip(-_MOST_UNFAMILIAR, _MOST_UNFAMILIAR)
        lengths = np.array(list(map(visible_length, texts)))
        own = (
            self.leads.signs(scores, lengths, authors) if self.leads else np.zeros((len(texts), 2))
        )
        novelty = self.common.novelty(found.means(found.unseen)[0], passages)
        return np.column_stack([unfamiliar, outlying, estranged, strays, novelty, own])

    def _distances(self, lines: Array, passages: Array) -> Array:
        """Squared, less what chance gives."""
        squares: Array = np.square(lines[:, :_WORDS]).sum(axis=1) / self.variances[0] - 1 / passages
        return squares

    def doubts(
        self, texts: Sequence[str], scores: Array, authors: Array, log10_lrs: Array
    ) -> Array:
        """For each text, its scores, an author and the unbounded ratio: why that may mislead."""
        if not texts:
            return np.full(0, None)
        signs = self.signs(texts, scores, authors)
        return self.limits.doubts(self.isolations[authors], signs, log10_lrs)


def _cosines(centres: Array) -> Array:
    """Between writers, with each word in units of its spread among them."""
    spreads = centres.std(axis=0)
    rows = (centres - centres.mean(axis=0)) / (spreads + _RIDGE * spreads.mean() + 1e-12)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12
    cosines: Array = rows @ rows.T
    return cosines


def _strays(lines: Array, works: Array, passages: Array) -> Array:
    """Along each line, how far the furthest two works are past the median, in units of chance."""
    along = lines @ works.T / (np.linalg.norm(lines, axis=1, keepdims=True) + 1e-12)
    past = (along - np.median(along, axis=1, keepdims=True)) * np.sqrt(passages)
    strays: Array = np.sort(past)[:, -2:].mean(axis=1)
    return strays


def _samples(training: Training) -> list[list[str]]:
    """Excerpts from each author's works. Short works are joined with their neighbours."""
    each = min(max(_ALL_CHARACTERS // len(training.authors), _LEAST_CHARACTERS), _MOST_CHARACTERS)
    bundles = (
        evenly(batches(works, _WORK_CHARACTERS), each // _WORK_CHARACTERS)
        for works in training.works_of_each()
    )
    return [[excerpted(" ".join(work), each // len(own)) for work in own] for own in bundles]


def _author_signs(centres: Array, passages: Array, covariance: Array, training: Training) -> Array:
    """Four columns of signs that an author has no rivals of their kind. See AUTHOR_WEIGHTS."""
    rivals, variance = _nearest_rivals(centres), covariance.trace()
    apart = centres - np.median(centres[rivals], axis=1)
    plain = (np.square(apart).sum(axis=1) / variance - 1 / passages).clip(min=0)
    # Words that rise and fall together from passage to passage count once.
    inverse = np.linalg.inv(covariance + np.eye(len(covariance)) * _RIDGE * variance / _WORDS)
    whitened = (apart @ inverse * apart).sum(axis=1) / (inverse * covariance).sum()
    whitened = (whitened - 1 / passages).clip(min=0) + _FLOOR
    # The nearest rivals of one among a few of a kind are of both kinds.
    scatter = centres[rivals].var(axis=1).sum(axis=1) / variance + _FLOOR / 5
    # A person adds pet words, where a genre also does without words that the others need.
    lack = 2 * np.square(apart.clip(max=0)).sum(axis=1) / variance - 1 / passages
    # Works of another length bear out what words suggest, but alone may only be joined files.
    sizes = np.log([np.median(list(map(len, works))) + 1 for works in training.works_of_each()])
    oddness = np.abs(sizes - np.median(sizes[rivals], axis=1)).clip(max=np.log(_MOST_LENGTHS))
    columns = (
        # Where all the authors lie far apart, none is singled out by it.
        np.log1p(plain / max(np.median(plain), _ONE_KIND)),
        np.log(whitened / np.median(whitened)),
        np.log(scatter / np.median(scatter)).clip(0, _MOST_SCATTER),
        oddness * (lack / _MOST_LACK).clip(0, 1),
    )
    return np.transpose(columns)


def _folding(works: Sequence[Sequence[str]]) -> Folding:
    authors = [" ".join(own) for own in works]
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
