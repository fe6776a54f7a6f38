"""The constants that no single corpus can supply. `benchmarks/tuning.py` derives them."""

import json
from dataclasses import dataclass
from pathlib import Path

PATH = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Tuning:
    """A lead is the true author's score less the mean of the others'."""

    halved_lead: float
    """The lead on a new work, as a share of that on the other half of a known one."""
    scarcity: float
    """Holding out one of an author's w works shrinks their lead by ((w - 1) / w) to this power."""
    saturation: float
    """The lead, in deviations of the others' scores, at which only half of that loss remains."""
    amount_power: float
    """Among the authors of a corpus, the lead grows with this power of their known text."""
    crowding: float
    """The share of their nearest rivals' lead that a text must show besides an author's own."""
    outsider_spread: float
    """An outsider's leaning towards one candidate or another, as a share of the lead."""
    fewest_outsiders: float
    """Before reading, outsiders count as so many candidates."""
    outsiders_named: float
    """The largest share of the held-out outsiders that the default prior lets be named."""
    stray_works: float
    """Texts whose scores say nothing make up this share, over the number of known works."""
    unrecognised: float
    """The share of an author's new texts that look like anyone else's, and so the least ratio."""
    distance_weight: float
    whitened_weight: float
    scatter_weight: float
    length_weight: float
    private_weight: float
    unfamiliar_weight: float
    outlying_weight: float
    novelty_weight: float
    shortfall_weight: float
    steadiness_weight: float
    isolation: float
    """The limit on a sum with the ten weights before. See `decisions.limits`."""
    remote_outlying_weight: float
    stray_weight: float
    ratio_weight: float
    remoteness: float
    """Likewise, with the three before."""
    estranged_weight: float
    foreign_ratio_weight: float
    foreignness: float
    """Likewise, with the two before."""


TUNING = Tuning(**json.loads(PATH.read_text("ascii")))
