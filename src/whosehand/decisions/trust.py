"""What a calibration makes of texts' scores, and whether that is enough for a verdict."""

from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.evidence import SURE, Calibration
from whosehand.calibration.ratios import DECISIVE, LEAST_SUPPORT
from whosehand.decisions.limits import NO_SUPPORT

DOUBTED_OUTSIDER = 0.5
"""The least probability of an outsider, where a likeness may be one of kind."""


@dataclass(frozen=True)
class Trust:
    """Arrays with an entry for each text, about its best candidate."""

    prior: float | None
    """Of an outsider: 0 for a closed set, and None for the calibration's own."""
    share: Array
    """The probability of that candidate, if one of them wrote it."""
    outsider: Array
    log10_lr: Array
    """As `verify` gives it."""
    unbounded: Array
    """The same, before its bounds."""
    any_candidate: Array
    """The likelihood ratio of some candidate to an outsider."""
    too_few: Array
    """Whether no text of this length could get a verdict from so few trials."""

    @classmethod
    def of(
        cls,
        calibration: Calibration,
        scores: Array,
        lengths: Array,
        share: Array,
        prior: float | None = None,
    ) -> Trust:
        unbounded = calibration.against_outsider(scores, lengths)
        lenient = calibration.on_any_subject(unbounded, scores, lengths)
        verified = calibration.also_against_rivals(lenient, lengths)
        best = np.arange(len(scores)), scores.argmax(axis=1)
        # That the others are not ruled out must not help to name the best.
        ratios = np.where(verified[best][:, None] < LEAST_SUPPORT, lenient, unbounded)
        ratios = calibration.bounded(calibration.discounted(ratios, lengths), lengths)
        ceilings = calibration.bounded(np.full((len(scores), 1), np.inf), lengths)[:, 0]
        return cls(
            prior,
            share,
            calibration.outsider_probability(ratios, prior),
            calibration.bounded(verified, lengths)[best],
            verified[best],
            (10 ** calibration.bounded(lenient, lengths)).mean(axis=1),
            (ceilings < DECISIVE) & (lengths >= calibration.levels[-1].length / 4) & (prior != 0),
        )

    def doubting(self, doubted: Array) -> Trust:
        """Where the likeness may be one of kind, an outsider of that kind is as likely."""
        return replace(
            self,
            log10_lr=np.where(doubted, np.minimum(self.log10_lr, NO_SUPPORT), self.log10_lr),
            outsider=np.maximum(
                self.outsider, doubted * (0 if self.prior == 0 else DOUBTED_OUTSIDER)
            ),
        )

    @property
    def probability(self) -> Array:
        chances: Array = self.share * (1 - self.outsider)
        return chances

    @property
    def names_best(self) -> Array:
        return (self.probability >= SURE) & ((self.log10_lr >= self._needed) | (self.prior == 0))

    @property
    def names_nobody(self) -> Array:
        ruled_out: Array = (self.outsider >= SURE) & (self.any_candidate <= 10**-self._needed)
        return ruled_out

    @property
    def _needed(self) -> float:
        """The style itself must point that way. Without a given prior, as far as `verify` asks."""
        return DECISIVE if self.prior is None else LEAST_SUPPORT
