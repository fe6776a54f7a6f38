"""General Impostors: how often the author is nearer than others (Koppel and Winter 2014)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array, locate
from whosehand.features.counting import Counts, count
from whosehand.features.frequencies import count_each, most_frequent
from whosehand.features.passages import excerpted
from whosehand.features.spec import NgramSpec
from whosehand.parallel import run_on_texts
from whosehand.progress import track
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training
from whosehand.trials.works import draw_probes, works_by_author

SPEC = NgramSpec(4, "char")
FEATURES = 10_000
ROUNDS = 100
MOST_IMPOSTORS = 25
_BUNDLES = 50
"""A round takes half of the bundles of features, so that sums can be shared among rounds."""
_LONGEST_WORK = 100_000


@dataclass(frozen=True)
class Impostors:
    name: ClassVar[str] = "impostors"
    relative: ClassVar[bool] = True

    def fit(self, training: Training) -> ImpostorScorer:
        return _fit_with_trials(training)[0]

    def fit_with_trials(self, training: Training) -> tuple[ImpostorScorer, Trials]:
        return _fit_with_trials(training)


@dataclass(frozen=True)
class ImpostorScorer:
    keys: Array
    weights: Array
    """Each n-gram's inverse frequency among the works."""
    profiles: Array
    """N-grams in rows and writers in columns."""
    totals: Array
    """The profiles' sums, with bundles in rows."""
    bundles: Array
    """Which bundles each round takes."""
    impostors: Array
    """The writers of each round, in random order."""

    @classmethod
    def of(cls, keys: Array, weights: Array, counts: Array) -> ImpostorScorer:
        """From counts with writers in rows."""
        profiles = _profiles(counts, weights).T.copy()
        random, writers = np.random.default_rng(0), len(counts)
        bundles = random.permuted(np.tile(np.arange(_BUNDLES) % 2.0, (ROUNDS, 1)), axis=1)
        drawn = int(np.clip(writers // 2, 1, MOST_IMPOSTORS))
        # Two are spare: a writer is not their own impostor, and a trial holds out another.
        impostors = np.array([random.permutation(writers)[: drawn + 2] for _ in range(ROUNDS)])
        totals = _by_bundle(np.arange(len(keys)), profiles)
        return cls(keys, weights, profiles, totals, bundles, impostors)

    def scores(self, texts: Sequence[str]) -> Array:
        return np.array(list(run_on_texts(self._scores, texts, "Scoring")))

    def _scores(self, text: str) -> Array:
        places, values = self.features(text)
        if not len(places):
            return np.full(self.profiles.shape[1], np.nan)
        return self.wins(self.similarities(places, values, self.profiles, self.totals))

    def features(self, text: str) -> tuple[Array, Array]:
        places, counts = _located(self.keys, count(" ".join(text.split()), SPEC))
        return places, _profiles(counts[None], self.weights[places])[0]

    def similarities(self, places: Array, values: Array, profiles: Array, totals: Array) -> Array:
        """Min-max, Σ min / Σ max, with rounds in rows and profiles in columns."""
        shared = _by_bundle(places, np.minimum(profiles[places], values[:, None]))
        either = totals + _by_bundle(places, values[:, None]) - shared
        ratios: Array = self.bundles @ shared / np.maximum(self.bundles @ either, 1e-12)
        return ratios

    def wins(self, similarities: Array, without: int = -1) -> Array:
        """For each writer, the share of rounds in which they beat all their impostors."""
        drawn = int(np.clip(similarities.shape[1] // 2, 1, MOST_IMPOSTORS))
        order = (self.impostors == without).argsort(axis=1, kind="stable")[:, : drawn + 1]
        rivals = np.take_along_axis(self.impostors, order, axis=1)
        theirs = np.where(rivals == without, 0, np.take_along_axis(similarities, rivals, axis=1))
        won = similarities > theirs[:, :drawn].max(axis=1, keepdims=True)
        # An impostor faces the round's other impostors, and the spare in their own place.
        best = theirs == theirs.max(axis=1, keepdims=True)
        best &= best.sum(axis=1, keepdims=True) == 1
        np.put_along_axis(won, rivals[:, :drawn], best[:, :drawn], axis=1)
        shares: Array = won.mean(axis=0)
        return shares


def _fit_with_trials(writers: Training) -> tuple[ImpostorScorer, Trials]:
    texts = [excerpted(" ".join(text.split()), _LONGEST_WORK) for text in writers.texts]
    authors = works_by_author(replace(writers, texts=texts))
    works = [(label, work) for label, own in enumerate(authors) for work in own]
    counted = count_each([work.text for _, work in works], SPEC)
    keys = np.sort(most_frequent(counted, FEATURES))
    found = {
        (a, work.block): _located(keys, c) for (a, work), c in zip(works, counted, strict=True)
    }
    counts, holders = np.zeros((len(authors), len(keys))), np.zeros(len(keys))
    for (label, _), (places, own) in found.items():
        counts[label, places] += own
        holders[places] += 1
    scorer = ImpostorScorer.of(keys, 1 + np.log(len(works) / holders), counts)
    passages, probes = draw_probes(authors, np.arange(len(authors)))
    scores = np.empty((2, len(passages), len(authors)))
    trials = zip(passages, probes.truth.tolist(), probes.blocks.tolist(), strict=True)
    for row, (passage, label, block) in enumerate(track(trials, "Trying", len(passages))):
        rest, (places, own) = counts[label].copy(), found[label, block]
        rest[places] -= own
        profile, features = _profiles(rest[None], scorer.weights).T, scorer.features(passage)
        similarities = scorer.similarities(*features, scorer.profiles, scorer.totals)
        totals = _by_bundle(np.arange(len(keys)), profile)
        similarities[:, [label]] = scorer.similarities(*features, profile, totals)
        scores[:, row] = scorer.wins(similarities), scorer.wins(similarities, without=label)
        scores[1, row, label] = np.nan
    return scorer, Trials(probes, scores[0], scores[1])


def _located(keys: Array, counts: Counts) -> tuple[Array, Array]:
    found, places = locate(keys, counts.keys)
    return places, counts.counts[found]


def _profiles(counts: Array, weights: Array) -> Array:
    """Tf-idf, with each row adding up to one."""
    weighted = counts * weights
    shares: Array = weighted / np.maximum(weighted.sum(axis=1, keepdims=True), 1e-12)
    return shares.astype(np.float32)


def _by_bundle(places: Array, rows: Array) -> Array:
    """N-grams are dealt to the bundles in turn."""
    sums: Array = (places % _BUNDLES == np.arange(_BUNDLES)[:, None]).astype(np.float32) @ rows
    return sums
