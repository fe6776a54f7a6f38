"""The default method: ridge regression on several views of the text. See docs/methods.md."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import ceil
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.features.letters import lacks_spaces
from whosehand.features.passages import even_bounds, evenly
from whosehand.features.views import flattened
from whosehand.parallel import run_tasks
from whosehand.scorers.base import Contributions
from whosehand.scorers.ridge.panel import Panel
from whosehand.scorers.ridge.pieces import Cutting
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training
from whosehand.trials.works import (
    PROBE_LENGTHS,
    draw_probes,
    typical_length,
    works_by_author,
)

MIX = {"characters": 1, "words": 1, "masked": 1, "punctuation": 0.08}
TOPIC_MASKED_MIX = {"masked": 1, "punctuation": 0.08}
UNMASKED, UNMASKED_WITHOUT_TOPIC = 300, 150
_MOST_SCORED = 200_000
"""Characters. A longer text is sampled evenly: its mean has long since settled."""


@dataclass(frozen=True)
class Auto:
    name: ClassVar[str] = "auto"

    topic_masked: bool = False

    def fit(self, training: Training) -> AutoScorer:
        return self._fit(training, with_trials=False)[0]

    def fit_with_trials(self, training: Training) -> tuple[AutoScorer, Trials]:
        scorer, trials = self._fit(training, with_trials=True)
        assert trials is not None
        return scorer, trials

    def _fit(self, training: Training, with_trials: bool) -> tuple[AutoScorer, Trials | None]:
        """Past one regression's budget, authors are dealt into panels: time then grows linearly."""
        from whosehand.scorers.ridge.fitting import Design, fit_panel_with_trials

        unspaced = lacks_spaces("".join(text[:1000] for text in training.texts[:2000]))
        design = (
            Design(TOPIC_MASKED_MIX, UNMASKED_WITHOUT_TOPIC, unspaced)
            if self.topic_masked
            else Design(MIX, UNMASKED, unspaced)
        )
        authors = works_by_author(_prepared(training, unspaced))
        # A long text is scored in parts, no longer than the passages that confidence is learned on.
        part = int(np.clip(1.5 * typical_length(authors), PROBE_LENGTHS[1], PROBE_LENGTHS[-1]))
        cutting = Cutting.suited_to(authors)
        authors = [cutting.fitted(works) for works in authors]
        members = cutting.panels(authors)
        texts, probes = draw_probes(authors, members[0]) if with_trials else ([], None)
        tasks = [
            (panel, cutting.pieces([authors[label] for label in panel]), None if place else probes)
            for place, panel in enumerate(members)
        ]
        fit = partial(fit_panel_with_trials, design, texts)
        panels, inside, outside = zip(*run_tasks(fit, tasks, "Fitting"), strict=True)
        scorer = AutoScorer(list(panels), part)
        if probes is None:
            return scorer, None
        order = np.concatenate(members).argsort()
        scores, outsider_scores = (np.hstack(tables)[:, order] for tables in (inside, outside))
        outsider_scores[np.arange(len(texts)), probes.truth] = np.nan
        return scorer, Trials(probes, scores, outsider_scores)


def _prepared(training: Training, unspaced: bool) -> Training:
    """Flattened, each author's texts together."""
    order = training.labels.argsort(kind="stable")
    texts = [flattened(text, unspaced) for own in training.by_author() for text in own]
    return Training(texts, training.labels[order], training.works[order], training.authors)


@dataclass(frozen=True)
class AutoScorer:
    panels: list[Panel]
    part: int
    """A longer text is scored as the mean of equal parts within this length."""

    def parts(self, text: str) -> list[str]:
        flat = flattened(text, self.panels[0].reading.unspaced)
        spans = list(pairwise(even_bounds(len(flat), ceil(len(flat) / self.part))))
        return [flat[start:end] for start, end in evenly(spans, _MOST_SCORED // self.part)]

    def scores(self, texts: Sequence[str]) -> Array:
        parts = [self.parts(text) for text in texts]
        starts = np.cumsum([0, *map(len, parts)])[:-1]
        score = partial(Panel.scores, pieces=[part for own in parts for part in own])
        scores = np.empty((len(texts), sum(len(panel.authors) for panel in self.panels)))
        for panel, own in zip(self.panels, run_tasks(score, self.panels, "Scoring"), strict=True):
            measured = np.add.reduceat(~np.isnan(own), starts, dtype=int)
            totals = np.add.reduceat(np.nan_to_num(own), starts)
            scores[:, panel.authors] = totals / np.where(measured, measured, np.nan)
        return scores

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        from whosehand.scorers.ridge.evidence import contributions

        return contributions(self.panels, self.parts(text), first, second)
