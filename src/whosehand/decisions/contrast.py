"""Likelihood ratios from any method that scores a text against every writer at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.corrections import corrected_scores, outsider_rows
from whosehand.calibration.metrics import thinned
from whosehand.calibration.ratios import DECISIVE, Ratios, Scale
from whosehand.corpus import Finding
from whosehand.decisions.case import Case
from whosehand.decisions.population import described, own_shares
from whosehand.decisions.ratings import Weighing
from whosehand.errors import InputError
from whosehand.features.letters import visible_length
from whosehand.scorers.base import Scorer
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training

_OUTSIDER_ROWS = 600
_MOST_DIFFERENT = 30_000
# How many independent trials one work's passages are worth, and one writer's against another.
_TRIALS_A_WORK, _TRIALS_A_PAIR = 5, 6

_UNLIKE = (
    "The author's texts differ from the others' by more than a personal style usually does, so "
    "the likeness may be one of genre, period or subject. Give reference texts of the same kind."
)
_HALVED = Finding(
    "single_works",
    "warning",
    "Most authors have one known work, so same-author trials come from its halves. The "
    "likelihood ratios and error rates are estimates, corrected by what other corpora show.",
    "Add a second work by the author.",
)


def contrasts(scores: Array, spread: Array | float) -> Array:
    """How far each writer's score stands above the others', in units of the usual `spread`.

    With z the centred scores, it is z less the log of (the others' mean of exp z, plus the √e that
    an unseen writer would have). A strong rival thus counts against a writer. NaN is left out.
    """
    writers = (~np.isnan(scores)).sum(axis=1, keepdims=True)
    centres = np.nansum(scores, axis=1, keepdims=True) / np.maximum(writers, 1)
    z = np.clip((scores - centres) / spread, -30, 30)
    powers = np.exp(z)
    rivals = (np.nansum(powers, axis=1, keepdims=True) - powers) / np.maximum(writers - 1, 1)
    above: Array = z - np.log(rivals + np.exp(0.5))
    return above


@dataclass(frozen=True)
class Contrast:
    """What trials among the writers say that a score is worth."""

    candidates: list[int]
    authors: list[str]
    population: str
    ratios: Ratios
    spreads: list[float] | None
    """One for each scale. None for scores that already measure a writer against the others."""
    shares: Array
    """See `own_shares`. One for each candidate."""
    halved: bool

    @classmethod
    def learned_from(
        cls, trials: Trials, case: Case, writers: Training, standardise: bool = True
    ) -> Contrast:
        """`writers` are those of the trials, in which unlabelled works may have been grouped."""
        labelled = len(case.writers.authors) - case.unlabelled
        levels = [
            _learned(level, labelled, standardise)
            for level in trials.by_length()
            if (level.probes.truth < labelled).any() and len(np.unique(level.probes.truth)) > 1
        ]
        if not levels:
            raise InputError("The texts are too short to learn likelihood ratios from. Add text.")
        levels.sort(key=lambda level: level[0].validation.characters)
        return cls(
            candidates=case.candidates,
            authors=case.authors,
            population=described(case),
            ratios=Ratios([scale for scale, _ in levels]),
            spreads=[spread for _, spread in levels] if standardise else None,
            shares=own_shares(writers, case.has_reference)[case.candidates],
            halved=bool(trials.probes.halved[trials.probes.truth < labelled].mean() > 0.5),
        )

    def weighing(self, scores: Array, lengths: Array) -> Weighing:
        """From the scores of texts against all the writers."""
        spreads = 1.0 if self.spreads is None else self.ratios.at(self.spreads, lengths)
        stated = (scores if self.spreads is None else contrasts(scores, spreads))[
            :, self.candidates
        ]
        full, bounded, validations = self.ratios.assess(stated, lengths)
        # What genre could explain of a lead is no support for the author, nor against them.
        leads = (scores[:, self.candidates] - scores.mean(axis=1, keepdims=True)) / spreads
        personal = self.ratios.unbounded(stated - leads.clip(min=0) * (1 - self.shares), lengths)
        ratios = np.minimum(full, personal.clip(min=0))
        bounded &= ratios == full
        weighing = Weighing(
            *(self.authors, lengths, stated, ratios, bounded, validations, self.population),
            findings=[_HALVED] if self.halved else [],
        )
        weighing.doubt((full >= DECISIVE) & (ratios < DECISIVE / 2), _UNLIKE)
        weighing.withhold_short(scores)
        return weighing


@dataclass(frozen=True)
class RatioVerifier:
    scorer: Scorer
    contrast: Contrast

    @property
    def authors(self) -> list[str]:
        return self.contrast.authors

    def weigh(self, texts: Sequence[str]) -> Weighing:
        lengths = np.array([visible_length(text) for text in texts])
        return self.contrast.weighing(self.scorer.scores(texts), lengths)


def _learned(trials: Trials, labelled: int, standardise: bool) -> tuple[Scale, float]:
    """Same-author trials are of labelled writers, and different-author trials of outsiders.

    A text by one of the writers is easy to reject, since its true author outshines the rest.
    """
    probes, scores = trials.probes, corrected_scores(trials)
    observed = np.where(probes.halved[:, None], scores, trials.scores)
    if not standardise:  # such scores have a ceiling, which a shift would move
        scores = observed
    spread = max(float(np.sqrt(scores.var(axis=1).mean())), 1e-9)
    own = (probes.truth < labelled).nonzero()[0]

    def stated(table: Array) -> Array:
        return contrasts(table, spread) if standardise else table.copy()

    def both(true: Array, false: Array) -> tuple[Array, Array]:
        same = true[own, probes.truth[own]]
        different = false[:, :labelled]
        different = thinned(different[~np.isnan(different)], _MOST_DIFFERENT)
        return np.append(same, different), np.arange(len(same) + len(different)) < len(same)

    rows, weights = outsider_rows(trials, scores)
    places = (np.arange(_OUTSIDER_ROWS) + 0.5) / _OUTSIDER_ROWS * weights.sum()
    # Of two writers, one cannot be held out and leave a contrast.
    others = stated(trials.outsider_scores if scores.shape[1] > 2 else observed)
    others[np.arange(len(others)), probes.truth] = np.nan
    writers = np.unique(probes.truth)
    pairs = len(writers) * labelled - (writers < labelled).sum()
    passages = np.unique(probes.blocks[own], return_counts=True)[1]
    scale = Scale.learned_from(
        *both(stated(scores), stated(rows[weights.cumsum().searchsorted(places)])),
        characters=max(int(np.median(probes.lengths)), 1),
        independent=(np.minimum(passages, _TRIALS_A_WORK).sum(), _TRIALS_A_PAIR * pairs),
        observed=both(stated(observed), others),
    )
    return scale, spread
