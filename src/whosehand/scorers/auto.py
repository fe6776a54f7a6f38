"""The default method: a score blind to typography, and a guarded one that is not.

See docs/methods/scorers.md.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import ClassVar, cast

import numpy as np

from whosehand.arrays import Array
from whosehand.features.folding import Folding
from whosehand.features.letters import are_unspaced
from whosehand.features.signs import Signs
from whosehand.features.tokens import flattened
from whosehand.scorers.base import Trait
from whosehand.scorers.combined import Combined, CombinedScorer
from whosehand.scorers.guard import Guard
from whosehand.scorers.ridge.design import Design, Use
from whosehand.scorers.ridge.pieces import bundled
from whosehand.scorers.ridge.scorer import Ngrams, NgramScorer
from whosehand.scorers.tuning import TUNING
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training

_MASKED, _PUNCTUATION = Use("masked", 1, (1, 2, 3)), Use("punctuation", 0.15, (3,))
BLIND = Design(
    (Use("characters", 1, (3,)), Use("words", 1, (1,), (1, 2)), Use("masked", 0.7, (2,))),
    blind=True,
)
SURFACE = Design(
    (
        Use("characters", 1, (2, 4), (2, 4)),
        Use("words", 0, (), (1,)),
        Use("masked", 1, (2, 3)),
        _PUNCTUATION,
    )
)
BLIND_WITHOUT_TOPIC = Design((replace(_MASKED, modelled=(2, 3)),), blind=True, unmasked=150)
SURFACE_WITHOUT_TOPIC = Design((replace(_MASKED, modelled=(3,)), _PUNCTUATION), unmasked=150)
_CLEAR, _STRIKING = 1.0, 2.5
"""Leads, in standard deviations, whose loss is reported: with a trait to name, and without."""


@dataclass(frozen=True)
class Auto:
    name: ClassVar[str] = "auto"

    topic_masked: bool = False

    def fit(self, training: Training) -> AutoScorer:
        return self.fit_with_trials(training)[0]

    def fit_with_trials(self, training: Training) -> tuple[AutoScorer, Trials]:
        import_module("whosehand.scorers.ridge.fitting")  # once, and not in each fork
        training, unspaced = prepared(training)
        scorer, trials = self.combined(unspaced).fit_with_trials(training)
        signs = Signs.learned_from(training.by_author(), unspaced)
        return AutoScorer(scorer.scorers, scorer.mixture, scorer.guard, signs), trials

    def combined(self, unspaced: bool) -> Combined:
        blind, surface = (
            (BLIND_WITHOUT_TOPIC, SURFACE_WITHOUT_TOPIC) if self.topic_masked else (BLIND, SURFACE)
        )
        methods = [
            Ngrams(blind, unspaced, TUNING.prior("blind_model")),
            Ngrams(surface, unspaced, TUNING.prior("surface_model")),
        ]
        guard = Guard(TUNING.reach, TUNING.growth, TUNING.gain, TUNING.spacing, TUNING.allowance)
        return Combined(methods, TUNING.prior("surface"), guard)


@dataclass(frozen=True)
class AutoScorer(CombinedScorer):
    signs: Signs

    @property
    def folding(self) -> Folding | None:
        return self._blind.panels[0].reading.folding

    @property
    def noisy(self) -> list[int]:
        return sorted(author for panel in self._blind.panels for author in panel.noisy)

    @property
    def _blind(self) -> NgramScorer:
        return cast(NgramScorer, self.scorers[0])

    def scores_and_traits(self, texts: Sequence[str]) -> tuple[Array, list[Trait | None]]:
        tables, lengths = self.tables(texts)
        scores, unguarded = self.joined(tables, lengths), self.mixture.mixed(tables, lengths)
        favoured = np.nan_to_num(unguarded).argmax(axis=1)
        claimed, granted = _leads(unguarded, favoured), _leads(scores, favoured)
        traits: list[Trait | None] = [None] * len(texts)
        for row in np.flatnonzero((claimed >= _CLEAR) & (granted < _CLEAR / 2)).tolist():
            name = self.signs.shared(texts[row], author := int(favoured[row]))
            if name or claimed[row] - granted[row] >= _STRIKING:
                traits[row] = Trait(author, name or "its spelling or punctuation")
        return scores, traits


def _leads(scores: Array, authors: Array) -> Array:
    """Of an author in each row, over the best of the others."""
    is_own = np.arange(scores.shape[1]) == authors[:, None]
    leads: Array = scores[is_own] - np.where(is_own, -np.inf, scores).max(axis=1)
    return leads


def prepared(training: Training) -> tuple[Training, bool]:
    """Flattened and bundled; and whether the script has no spaces."""
    unspaced = are_unspaced(training.texts)
    texts = [flattened(text, unspaced) for text in training.texts]
    return bundled(replace(training, texts=texts)), unspaced
