"""The default method: a score blind to typography, and a guarded one that is not.

See docs/methods.md.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from whosehand.features.letters import lacks_spaces
from whosehand.features.tokens import flattened
from whosehand.scorers.combined import Combined, CombinedScorer
from whosehand.scorers.guard import Guard
from whosehand.scorers.ridge.design import Design, Use
from whosehand.scorers.ridge.pieces import bundled
from whosehand.scorers.ridge.scorer import Ngrams
from whosehand.scorers.tuning import TUNING
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training

_MASKED, _PUNCTUATION = Use("masked", 1, (1, 2, 3)), Use("punctuation", 0.15, (2, 3, 4))
BLIND = Design((Use("characters", 1, (3, 4), (4,)), Use("words", 1, (1, 2), (1, 2))), blind=True)
SURFACE = Design((Use("characters", 1, (2, 3, 4), (3, 4)), _MASKED, _PUNCTUATION))
BLIND_WITHOUT_TOPIC = Design((replace(_MASKED, modelled=(2, 3)),), blind=True, unmasked=150)
SURFACE_WITHOUT_TOPIC = Design((replace(_MASKED, modelled=(3,)), _PUNCTUATION), unmasked=150)


@dataclass(frozen=True)
class Auto:
    name: ClassVar[str] = "auto"

    topic_masked: bool = False

    def fit(self, training: Training) -> CombinedScorer:
        return self.fit_with_trials(training)[0]

    def fit_with_trials(self, training: Training) -> tuple[CombinedScorer, Trials]:
        training, unspaced = prepared(training)
        return self.combined(unspaced).fit_with_trials(training)

    def combined(self, unspaced: bool) -> Combined:
        blind, surface = (
            (BLIND_WITHOUT_TOPIC, SURFACE_WITHOUT_TOPIC) if self.topic_masked else (BLIND, SURFACE)
        )
        methods = [
            Ngrams(blind, unspaced, TUNING.prior("blind_model")),
            Ngrams(surface, unspaced, TUNING.prior("surface_model")),
        ]
        guard = Guard(TUNING.reach, TUNING.growth, TUNING.gain, TUNING.slack)
        return Combined(methods, TUNING.prior("surface"), guard)


def prepared(training: Training) -> tuple[Training, bool]:
    """Flattened and bundled; and whether the script has no spaces."""
    unspaced = lacks_spaces("".join(text[:1000] for text in training.texts[:2000]))
    texts = [flattened(text, unspaced) for text in training.texts]
    return bundled(replace(training, texts=texts)), unspaced
