"""The default scorer's constants that no single corpus can supply.

`benchmarks/scorer_tuning.py` derives them.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from whosehand.scorers.mixture import Prior

PATH = Path(__file__).with_suffix(".json")
MIXED = ("blind_model", "surface_model", "surface")


@dataclass(frozen=True)
class ScorerTuning:
    """Shares are for a sentence (`short`) and for a page (`long`)."""

    blind_model_short: float
    blind_model_long: float
    """The language model's share of the blind score; the rest is the regression's."""
    surface_model_short: float
    surface_model_long: float
    surface_short: float
    surface_long: float
    """The surface score's share of the whole; the rest is the blind score's."""
    prior_weight: float
    reach: float
    growth: float
    gain: float
    spacing: float
    allowance: float
    """With the four before, see `Guard`."""
    handicap: float
    """The share of an author's extra lead that is taken off their scores."""
    noise: float
    """The `noisiness` past which an author's own rare n-grams are not counted."""

    def prior(self, name: str) -> Prior:
        short, long = getattr(self, f"{name}_short"), getattr(self, f"{name}_long")
        return Prior((1 - short, short), (1 - long, long), self.prior_weight, self.handicap)


TUNING = ScorerTuning(**json.loads(PATH.read_text("ascii")))
