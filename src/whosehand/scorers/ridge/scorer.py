"""Ridge regression and a language model on the same n-grams, mixed by the text's length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import ceil
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.features.letters import visible_length
from whosehand.features.passages import even_bounds, evenly
from whosehand.features.tokens import flattened
from whosehand.parallel import run_tasks
from whosehand.scorers.base import Contributions
from whosehand.scorers.mixture import Mixture, Prior
from whosehand.scorers.ridge.design import Design
from whosehand.scorers.ridge.panel import Panel
from whosehand.scorers.ridge.pieces import Cutting
from whosehand.trials.scores import Probes, Trials
from whosehand.trials.training import Training
from whosehand.trials.works import PROBE_LENGTHS, draw_probes, typical_length, works_by_author
lazy from whosehand.scorers.ridge.evidence import contributions
lazy from whosehand.scorers.ridge.fitting import Fitting

_SHORTEST_PART = 450
_MOST_SCORED = 200_000
_LEAST_NGRAMS, _MOST_NGRAMS, _MOST_VOTES = 5000, 20_000, 50_000_000
"""Of one kind, in a regression: rarer ones add nothing. And bytes of weights in all panels."""


@dataclass(frozen=True)
class Ngrams:
    """A method whose known texts must be flattened."""

    name: ClassVar[str] = "ngrams"

    design: Design
    unspaced: bool
    prior: Prior

    def fit(self, training: Training) -> NgramScorer:
        return self.fit_with_trials(training)[0]

    def fit_with_trials(self, training: Training) -> tuple[NgramScorer, Trials]:
        scorer, probes, tables = self.fit_with_layers(training)
        return scorer, Trials(probes, *(scorer.mixture.mixed(t, probes.lengths) for t in tables))

    def fit_with_layers(self, training: Training) -> tuple[NgramScorer, Probes, Array]:
        """With the probes' `layers` without their works, and without their authors.

        Past one regression's budget, authors are dealt into panels: time then grows linearly.
        """
        authors = works_by_author(training)
        texts, probes = draw_probes(authors, np.arange(len(authors)))
        cutting = Cutting.suited_to(authors)
        members = cutting.panels(authors)
        most = min(max(_MOST_VOTES // len(authors), _LEAST_NGRAMS), _MOST_NGRAMS)
        fitting = Fitting(self.design, self.unspaced, cutting, most, texts, probes)
        tasks = [(panel, [authors[label] for label in panel]) for panel in members]
        panels, layers = [], np.empty((2, 2, len(texts), len(authors)), np.float32)
        for panel, own in run_tasks(fitting.panel, tasks, "Fitting"):
            panels.append(panel)
            layers[..., panel.authors] = own
        layers[1][:, np.arange(len(texts)), probes.truth] = np.nan
        mixture = Mixture.learned_from(layers[0], probes, self.prior)
        # A long text is scored in parts, no longer than the passages that confidence is learned on.
        part = int(np.clip(1.5 * typical_length(authors), _SHORTEST_PART, PROBE_LENGTHS[-1]))
        return NgramScorer(panels, part, _MOST_SCORED, mixture), probes, layers


@dataclass(frozen=True)
class NgramScorer:
    panels: list[Panel]
    part: int
    """A longer text is scored as the mean of equal parts within this length."""
    most_scored: int
    """Characters. A longer text is sampled evenly: its mean has long since settled."""
    mixture: Mixture
    """Of the regression and the language model."""

    def parts(self, text: str) -> list[str]:
        flat = flattened(text, self.panels[0].reading.unspaced)
        spans = list(pairwise(even_bounds(len(flat), ceil(len(flat) / self.part))))
        return [flat[start:end] for start, end in evenly(spans, self.most_scored // self.part)]

    def scores(self, texts: Sequence[str]) -> Array:
        return self.mixture.mixed(self.layers(texts), np.array(list(map(visible_length, texts))))

    def layers(self, texts: Sequence[str]) -> Array:
        """The regression's scores and the language model's."""
        parts = [self.parts(text) for text in texts]
        starts = np.cumsum([0, *map(len, parts)])[:-1]
        score = partial(Panel.scores, pieces=[part for own in parts for part in own])
        scores = np.empty((2, len(texts), sum(len(panel.authors) for panel in self.panels)))
        for panel, own in zip(self.panels, run_tasks(score, self.panels, "Scoring"), strict=True):
            measured = np.add.reduceat(~np.isnan(own), starts, 1, dtype=int)
            totals = np.add.reduceat(np.nan_to_num(own), starts, 1)
            scores[..., panel.authors] = totals / np.where(measured, measured, np.nan)
        return scores

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        length = visible_length(text)
        weights, offset = (
            self.mixture.weights_at(length),
            self.mixture.offset(length, first, second),
        )
        terms = contributions(self.panels, self.parts(text), (first, second), weights)
        return [*terms, Contributions.baseline(offset)]
