"""Any scorers as one, with weights learned from their trials."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import call
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.features.letters import visible_length
from whosehand.parallel import run_stages
from whosehand.scorers.base import Contributions, Method, Scorer, contributions, fit_with_trials
from whosehand.scorers.guard import Guard
from whosehand.scorers.mixture import Mixture, Prior
from whosehand.trials.scores import Probes, Trials
from whosehand.trials.training import Training

_MOST_AT_ONCE = 10_000_000
"""Characters. With more, one fit fills the cores, and two at once would double the memory."""
_LIGHTER = 10
"""So many times less work than fitting is scoring the same text."""


@dataclass(frozen=True)
class Combined:
    name: ClassVar[str] = "combined"

    methods: Sequence[Method]
    prior: Prior | None = None
    guard: Guard | None = None
    """It trusts the first method, whose scores must then be in standard deviations."""

    def fit(self, training: Training) -> CombinedScorer:
        return self.fit_with_trials(training)[0]

    def fit_with_trials(self, training: Training) -> tuple[CombinedScorer, Trials]:
        fits = [partial(fit_with_trials, method, training) for method in self.methods]
        size = sum(map(len, training.texts))
        fitted = map(call, fits) if size > _MOST_AT_ONCE else run_stages(fits, "Fitting", size)
        scorers, trials = zip(*fitted, strict=True)
        probes, inside, outside = _stacked(trials)
        del trials  # with many authors, these tables are large
        scorer = self.weighed(list(scorers), inside, probes)
        # An author who is out of one method's trial is out of them all.
        outside[:, np.isnan(outside).any(axis=0)] = np.nan
        return scorer, Trials(
            probes, *(scorer.joined(t, probes.lengths) for t in (inside, outside))
        )

    def weighed(self, scorers: list[Scorer], tables: Array, probes: Probes) -> CombinedScorer:
        """By each scorer's held-out scores."""
        mixture = Mixture.learned_from(tables, probes, self.prior)
        mixed = mixture.mixed(tables, probes.lengths)
        guard = self.guard and self.guard.fitted(tables[0], mixed, probes)
        return CombinedScorer(scorers, mixture, guard)


@dataclass(frozen=True)
class CombinedScorer:
    scorers: list[Scorer]
    mixture: Mixture
    guard: Guard | None

    def scores(self, texts: Sequence[str]) -> Array:
        return self.joined(*self.tables(texts))

    def tables(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """Each scorer's scores, and the texts' lengths."""
        stages = [partial(scorer.scores, texts) for scorer in self.scorers]
        tables = np.array(list(run_stages(stages, "Scoring", sum(map(len, texts)) // _LIGHTER)))
        return tables, np.array(list(map(visible_length, texts)))

    def joined(self, tables: Array, lengths: Array) -> Array:
        mixed = self.mixture.mixed(tables, lengths)
        return self.guard.applied(tables[0], mixed) if self.guard else mixed

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        """Each scorer's own, times its weight. What the guard takes away lowers the weights."""
        tables, lengths = self.tables([text])
        leads = np.nan_to_num(tables[:, 0, first] - tables[:, 0, second])
        (scores,) = self.joined(tables, lengths)
        lead, weights = (
            scores[first] - scores[second],
            np.array(self.mixture.weights_at(lengths[0])),
        )
        if self.guard and (extra := weights @ leads - leads[0]):
            kept = np.clip((lead - leads[0]) / extra, 0, 1)
            weights *= kept
            weights[0] += 1 - kept
        terms = [
            replace(part, amounts=part.amounts * weight)
            for scorer, weight, table in zip(self.scorers, weights, tables, strict=True)
            if weight and not np.isnan(table).any()
            for part in contributions(scorer, text, first, second)
        ]
        return [*terms, Contributions.baseline(float(lead - weights @ leads))]


def _stacked(trials: Sequence[Trials]) -> tuple[Probes, Array, Array]:
    """For the probes that every method could score."""
    places = [_places(own.probes) for own in trials]
    shared = [key for key in places[0] if all(key in own for own in places)]
    kept = [
        own if list(rows) == shared else own.selected(np.array([rows[key] for key in shared]))
        for own, rows in zip(trials, places, strict=True)
    ]
    scores, outsider_scores = zip(*((own.scores, own.outsider_scores) for own in kept), strict=True)
    return kept[0].probes, np.array(scores), np.array(outsider_scores)


def _places(probes: Probes) -> dict[tuple[int, ...], int]:
    seen: Counter[tuple[int, ...]] = Counter()
    places = {}
    columns = probes.truth, probes.blocks, probes.levels, probes.lengths
    for row, key in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        seen[key] += 1
        places[*key, seen[key]] = row
    return places
