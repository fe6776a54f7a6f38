"""Which of these accounts are one person?"""

from dataclasses import dataclass, field

from whosehand.corpus import UNLISTED
from whosehand.results.base import SiftedResult
from whosehand.results.habits import Habits
from whosehand.results.verification import Holding

LINKED = 0.9
"""The probability from which a pair joins a group."""
POSSIBLE = 0.5


@dataclass(frozen=True, slots=True)
class Link:
    first: str
    second: str
    score: float
    """Higher means more alike. It is the log10 ratio before any bound."""
    log10_lr: float
    probability: float
    """That one person wrote both, allowing for how many pairs were searched."""
    bounded: bool = False
    """Whether the ratio was cut back to what the trials can support."""
    reason: str | None = None
    """Why the ratio is lower than the score would give."""
    explanation: Habits | None = None
    """With the first account as the text, and the second as the author."""


@dataclass(frozen=True, kw_only=True)
class LinkResult(SiftedResult):
    pairs: tuple[Link, ...]
    """The likeliest first."""
    groups: tuple[tuple[str, ...], ...]
    """Of two or more accounts. They follow from all linked pairs, however few are listed."""
    accounts: tuple[str, ...]
    prior_odds: float
    """For any one pair, estimated from the scores of all."""
    bounds: tuple[float, float]
    """The lowest and the highest log10 likelihood ratio that is given among so many accounts."""
    recognised: float
    """The share of accounts whose own halves are more alike than they are to any other account."""
    material: tuple[Holding, ...] = field(default=(), metadata=UNLISTED, repr=False)
