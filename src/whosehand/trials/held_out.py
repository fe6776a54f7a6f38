"""Trials for any scorer, by fitting it again without the works or authors that it is tried on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy as np

from whosehand.arrays import Array
from whosehand.errors import InputError
from whosehand.parallel import run_tasks
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training
from whosehand.trials.works import draw_probes, works_by_author

_FOLDS = 10


class Scorer(Protocol):
    """A fitted method."""

    def scores(self, texts: Sequence[str]) -> Array:
        """Texts in rows and authors in columns, higher meaning more alike.

        A text that is too short to measure gets a row of NaN.
        """


def trials_by_refitting(
    fit: Callable[[Training], Scorer], training: Training, separable: bool = False
) -> Trials:
    """`separable` spares the fits without authors, where no author's score depends on another."""
    authors = works_by_author(training)
    texts, probes = draw_probes(authors, np.arange(len(authors)))
    works = [(label, work) for label, own in enumerate(authors) for work in own]
    blocks = replace(
        training,
        texts=[work.text for _, work in works],
        labels=np.array([label for label, _ in works]),
        works=np.array([work.block for _, work in works]),
    )

    def scored(folds: list[tuple[Array, Array]], label: str) -> Array:
        """Each fold is a mask of the blocks to hold out, and one of the probes to score."""
        folds = [(held, tried) for held, tried in folds if tried.any()]
        tasks = [(held, [texts[row] for row in tried.nonzero()[0]]) for held, tried in folds]
        table = np.full((len(texts), len(authors)), np.nan)
        found = run_tasks(partial(_scores_without, fit, blocks), tasks, label)
        for (_, tried), (present, scores) in zip(folds, found, strict=True):
            table[np.ix_(tried, present)] = scores
        return table

    by_work = [(held, np.isin(probes.blocks, blocks.works[held])) for held in blocks.folds(_FOLDS)]
    scores = scored(by_work, "Holding out works")
    if separable or len(authors) < 3:  # one author alone cannot be fitted
        outsider_scores = scores.copy()
        outsider_scores[np.arange(len(texts)), probes.truth] = np.nan
    else:
        by_author = [
            (blocks.labels % _FOLDS == n, probes.truth % _FOLDS == n) for n in range(_FOLDS)
        ]
        outsider_scores = scored(by_author, "Holding out authors")
    usable = np.isfinite(scores.sum(axis=1)) & np.isfinite(np.fmax.reduce(outsider_scores, axis=1))
    if not usable.any():
        raise InputError("The known texts are too short to learn probabilities from. Add text.")
    return Trials(probes, scores, outsider_scores).selected(usable)


def _scores_without(
    fit: Callable[[Training], Scorer], training: Training, task: tuple[Array, list[str]]
) -> tuple[Array, Array]:
    held, texts = task
    rest, present = training.subset(~held)
    return present, fit(rest).scores(texts)
