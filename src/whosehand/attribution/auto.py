"""The default method: ridge regression on several views of the text. See docs/methods.md."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import ceil
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.attribution.panel import Panel
from whosehand.attribution.pieces import Cutting, Pieces, even_bounds
from whosehand.attribution.scorer import Contributions
from whosehand.attribution.training import Training
from whosehand.attribution.works import PROBE_LENGTHS, draw_probes, works_by_author
from whosehand.calibration.trials import Trials
from whosehand.ngrams.letters import lacks_spaces
from whosehand.ngrams.views import flattened
from whosehand.parallel import batches, run_tasks, single_threaded_blas

MIXES = (
    {"characters": 1, "words": 1, "masked": 1, "punctuation": 0.12},
    {"characters": 1, "words": 1, "masked": 1, "punctuation": 0.02},
    {"characters": 1, "words": 1, "masked": 0.5, "punctuation": 0.3},
)
TOPIC_MASKED_MIXES = ({"masked": 1, "punctuation": 0.1},)
UNMASKED, UNMASKED_WITHOUT_TOPIC = 600, 150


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
        from whosehand.attribution.panel_fitting import fit_panel

        unspaced = lacks_spaces("".join(text[:1000] for text in training.texts[:2000]))
        flat = replace(training, texts=[flattened(text, unspaced) for text in training.texts])
        authors = works_by_author(flat)
        # A long text is scored in parts, no longer than the passages that confidence is learned on.
        longest = np.quantile([len(work.text) for works in authors for work in works], 0.9)
        part = int(np.clip(1.5 * longest, PROBE_LENGTHS[1], PROBE_LENGTHS[-1]))
        cutting = Cutting.suited_to(authors)
        authors = [cutting.fitted(works) for works in authors]
        first, *others = [
            (panel, cutting.pieces([authors[label] for label in panel]))
            for panel in cutting.panels(authors)
        ]
        texts, probes = draw_probes(authors, first[0]) if with_trials else ([], None)
        unmasked = UNMASKED_WITHOUT_TOPIC if self.topic_masked else UNMASKED
        mixes = TOPIC_MASKED_MIXES if self.topic_masked else MIXES
        fitted = fit_panel(*first, unspaced, unmasked, mixes, texts)
        fit_other = partial(_other_panel, unspaced, unmasked, dict(fitted.mix))
        rest = list(run_tasks(fit_other, others, "Fitting panels"))
        scorer = AutoScorer([fitted.panel, *rest], part, dict(fitted.mix))
        if probes is None:
            return scorer, None
        scores = np.zeros((len(texts), len(authors)))
        for panel, own in zip(
            rest, run_tasks(partial(_scores, texts), rest, "Trying"), strict=True
        ):
            scores[:, panel.authors] = np.nan_to_num(own)
        outsider_scores = scores.copy()
        members, pieces = first
        with single_threaded_blas:
            for table, mine, held in [
                (scores, probes.blocks, pieces.blocks),
                (outsider_scores, probes.truth, members[pieces.labels]),
            ]:
                for group in np.unique(mine):
                    rows = (mine == group).nonzero()[0]
                    table[np.ix_(rows, members)] = fitted.probe_scores(held == group, rows)
        outsider_scores[np.arange(len(texts)), probes.truth] = np.nan
        return scorer, Trials(probes, scores, outsider_scores)


def _other_panel(
    unspaced: bool, unmasked: int, mix: dict[str, float], task: tuple[Array, Pieces]
) -> Panel:
    from whosehand.attribution.panel_fitting import fit_panel

    return fit_panel(*task, unspaced, unmasked, [mix]).panel


def _scores(pieces: Sequence[str], panel: Panel) -> Array:
    """In batches that fit the processor's cache."""
    with single_threaded_blas:
        return np.concatenate(list(run_tasks(panel.scores, batches(pieces), "Scoring")))


@dataclass(frozen=True)
class AutoScorer:
    panels: list[Panel]
    part: int
    """A longer text is scored as the mean of equal parts within this length."""
    mix: dict[str, float]

    def parts(self, text: str) -> list[str]:
        flat = flattened(text, self.panels[0].reading.unspaced)
        return [flat[a:b] for a, b in pairwise(even_bounds(len(flat), ceil(len(flat) / self.part)))]

    def scores(self, texts: Sequence[str]) -> Array:
        parts = [self.parts(text) for text in texts]
        starts = np.cumsum([0, *map(len, parts)])[:-1]
        score = partial(_scores, [part for own in parts for part in own])
        scores = np.empty((len(texts), sum(len(panel.authors) for panel in self.panels)))
        for panel, own in zip(self.panels, run_tasks(score, self.panels, "Scoring"), strict=True):
            measured = np.add.reduceat(~np.isnan(own), starts, dtype=int)
            totals = np.add.reduceat(np.nan_to_num(own), starts)
            scores[:, panel.authors] = totals / np.where(measured, measured, np.nan)
        return scores

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        from whosehand.attribution.panel_evidence import contributions

        return contributions(self.panels, self.parts(text), first, second)
