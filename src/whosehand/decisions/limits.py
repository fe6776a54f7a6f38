"""When the signs of kind hold an answer back, and what the user is then told."""

from dataclasses import dataclass, fields

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.ratios import DECISIVE
from whosehand.calibration.tuning import Tuning

_MOST_RATIO = 5
NO_SUPPORT = 0.3
"""The highest log10 ratio that likeness in kind can give: just under 2."""
ISOLATED = (
    "This author's known texts seem to be of another kind than the others'. Anyone's text of that "
    "genre, period or subject would then look like theirs. Add such texts by six or more other "
    "people, as known authors or as the reference of 'verify'."
)
REMOTE = (
    "The text is unlike most of this author's, so the likeness may be one of genre, period or "
    "subject. Add texts of its kind, by this author and by six or more other people."
)
FOREIGN = (
    "The text seems to be of another genre, period or subject than the known texts, so someone "
    "could lead by chance. Add texts of its kind, by this author and by six or more other people."
)


@dataclass(frozen=True)
class Limits:
    """Logistic regressions: on an author with no rivals, and a text unlike theirs or anyone's."""

    unfamiliar_weight: float
    outlying_weight: float
    isolation: float
    remote_outlying_weight: float
    stray_weight: float
    ratio_weight: float
    remoteness: float
    shortfall_weight: float = 0
    steadiness_weight: float = 0
    novelty_weight: float = 0
    estranged_weight: float = 0
    foreign_ratio_weight: float = 0
    foreignness: float = 99

    @classmethod
    def of(cls, tuning: Tuning) -> Limits:
        return cls(*(getattr(tuning, entry.name) for entry in fields(cls)))

    def doubts(self, isolations: Array, signs: Array, log10_lrs: Array) -> Array:
        """For each author and text: why their likeness may mislead, or None.

        The signs are those of `Kinds.signs`, and the ratios are unbounded.
        """
        unfamiliar, outlying, estranged, strays, novelty, shortfall, steadiness = signs.T
        ratio = ratio_sign(log10_lrs)
        apart = isolations + self.unfamiliar_weight * unfamiliar + self.outlying_weight * outlying
        apart += self.shortfall_weight * shortfall + self.steadiness_weight * steadiness
        apart += self.novelty_weight * novelty
        remote = unfamiliar + self.remote_outlying_weight * outlying + self.stray_weight * strays
        remote += self.ratio_weight * ratio
        foreign = novelty + self.estranged_weight * estranged + self.foreign_ratio_weight * ratio
        reasons = np.full(len(signs), None)
        reasons[foreign > self.foreignness] = FOREIGN
        reasons[(apart > self.isolation) | (remote > self.remoteness)] = REMOTE
        reasons[(apart > self.isolation) & (2 * isolations > self.isolation)] = ISOLATED
        return reasons


def ratio_sign(log10_lrs: Array) -> Array:
    """A stray work or two can give a stranger a verdict, but seldom more."""
    sign: Array = np.log(log10_lrs.clip(DECISIVE, _MOST_RATIO))
    return sign
