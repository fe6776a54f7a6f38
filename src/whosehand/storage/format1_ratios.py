"""How a model of format 1 verifies. Its trials are gone, so it keeps the lines that they gave."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.ratios import DECISIVE, Ratios
from whosehand.decisions.attribute import Attributor
from whosehand.decisions.comparisons import Comparisons
from whosehand.decisions.limits import ISOLATED
from whosehand.features.letters import visible_length


@dataclass(frozen=True)
class LineSuspects:
    candidates: list[int]
    authors: list[str]
    population: str
    ratios: Ratios
    spreads: list[float] | None
    """One for each scale. None for scores that already measure a writer against the others."""
    shares: Array
    """Of each candidate's lead, the part that genre could not explain."""
    halved: bool

    def compare(self, attributor: Attributor, texts: Sequence[str]) -> Comparisons:
        scores, lengths = (
            attributor.scorer.scores(texts),
            np.array(list(map(visible_length, texts))),
        )
        spreads = 1.0 if self.spreads is None else self.ratios.at(self.spreads, lengths)
        z = (scores - scores.mean(axis=1, keepdims=True)) / spreads
        stated = (scores if self.spreads is None else _above_rivals(z))[:, self.candidates]
        full, bounded, validations = self.ratios.assess(stated, lengths)
        genre = z[:, self.candidates].clip(min=0) * (1 - self.shares)
        ratios = np.minimum(full, self.ratios.unbounded(stated - genre, lengths).clip(min=0))
        found = Comparisons(
            *(self.authors, lengths, stated, ratios, bounded & (ratios == full), validations),
            population=self.population,
            with_one_work=self.authors if self.halved else (),
        )
        found.leave_undecided((full >= DECISIVE) & (ratios < DECISIVE / 2), ISOLATED)
        found.withhold_short(scores)
        return found


def _above_rivals(z: Array) -> Array:
    """z less the log of (the others' mean of exp z, plus the √e of an unseen writer)."""
    powers = np.exp(z.clip(-30, 30))
    rivals = (powers.sum(axis=1, keepdims=True) - powers) / (z.shape[1] - 1)
    above: Array = np.log(powers / (rivals + np.exp(0.5)))
    return above
