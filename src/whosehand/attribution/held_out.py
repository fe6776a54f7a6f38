"""Trials for any method, by fitting it again without the works that it is tried on."""

from dataclasses import replace

import numpy as np

from whosehand.attribution.auto import Auto
from whosehand.attribution.scorer import Method, Scorer
from whosehand.attribution.training import Training
from whosehand.attribution.works import draw_probes, works_by_author
from whosehand.calibration.trials import Trials
from whosehand.errors import InputError
from whosehand.progress import track

_FOLDS = 10


def fit_with_trials(method: Method, training: Training) -> tuple[Scorer, Trials]:
    if isinstance(method, Auto):  # which has a closed form for them
        return method.fit_with_trials(training)
    authors = works_by_author(training)
    texts, probes = draw_probes(authors, np.arange(len(authors)))
    works = [(label, work) for label, own in enumerate(authors) for work in own]
    blocks = replace(
        training,
        texts=[work.text for _, work in works],
        labels=np.array([label for label, _ in works]),
        works=np.array([work.block for _, work in works]),
    )
    scores = np.full((len(texts), len(authors)), np.nan)
    folds = blocks.folds(_FOLDS)
    for held in track(folds, "Holding out works", len(folds)):
        if len(rows := np.isin(probes.blocks, blocks.works[held]).nonzero()[0]):
            scores[rows] = method.fit(blocks.subset(~held)[0]).scores([texts[row] for row in rows])
    outsider_scores = scores.copy()
    outsider_scores[np.arange(len(texts)), probes.truth] = np.nan
    scored = ~np.isnan(scores).any(axis=1)
    if not scored.any():
        raise InputError("The known texts are too short to learn probabilities from. Add text.")
    return method.fit(training), Trials(probes, scores, outsider_scores).selected(scored)
