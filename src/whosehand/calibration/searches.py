"""Likelihood ratios and prior odds for a search among all pairs of accounts.

No pair of a corpus is known to be of two people, so it cannot calibrate itself. But its measures
are relative to the corpus, and mean much the same in any: `benchmarks/link_tuning.py` fits them.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.metrics import probability

PATH = Path(__file__).with_suffix(".json")
_BEND = 0.6
"""The likeness past which two accounts are far nearer to each other than to any third."""
_SUBJECT = 0.3, 0.5
"""The range of the corpora of several works that fit the line."""
_ACCOUNTS_A_PAIR, _LETTERS_A_PAIR = 20, 4
"""A writer seldom has two accounts, and often writes two letters."""
_TELLING = 0.5


def terms(likeness: Array, agreement: Array, crowd: Array, subject: float, accounts: int) -> Array:
    """In rows. To stand out among more accounts says more.

    Agreement says less where accounts keep to their subjects, or where a crowd agrees with them.
    """
    size, beyond = np.log10(accounts), np.maximum(likeness - _BEND, 0)
    sized = size * np.array([likeness, beyond, np.ones(len(likeness))])
    agreements = np.outer([1, np.clip(subject, *_SUBJECT)], agreement.clip(0, 1))
    return np.vstack([agreements, crowd, sized, np.ones(len(likeness))])


@dataclass(frozen=True)
class Line:
    weights: list[float]
    """Of `terms`, in a log10 likelihood ratio."""
    lowest: float
    highest: float
    """For each account searched."""


@dataclass(frozen=True)
class Lines:
    several_works: Line
    one_work: Line
    """Its halves share a subject, so agreement has another meaning."""
    isolation: float
    """Two accounts past this are of another kind than the rest."""

    @classmethod
    def read(cls) -> Lines:
        stored = json.loads(PATH.read_text("ascii"))
        return cls(Line(**stored["several_works"]), Line(**stored["one_work"]), stored["isolation"])

    def ratios(self, terms: Array, single: Array) -> Array:
        """Unbounded. `single` is the share of a pair's two accounts that have one work."""
        several, one = np.array([self.several_works.weights, self.one_work.weights]) @ terms
        ratios: Array = several + single * (one - several)
        return ratios

    def bounds(self, has_one_work: Array) -> tuple[float, float]:
        line = self.one_work if has_one_work.mean() > 0.5 else self.several_works
        return line.lowest, round(line.highest + float(np.log10(len(has_one_work))), 2)


LINES = Lines.read()


def prior_odds(log10_lrs: Array, has_one_work: Array) -> float:
    """For any one pair, from the highest ratios.

    At least one true pair is expected. Those that then look likely are added, since a corpus with
    some doubles is likelier to hold more.
    """
    accounts = len(has_one_work)
    pairs = accounts * (accounts - 1) / 2
    expected = usual = max(
        float(np.sum(1 / np.where(has_one_work, _LETTERS_A_PAIR, _ACCOUNTS_A_PAIR))), 1
    )
    for _ in range(50):
        chances = probability(log10_lrs, expected / pairs)
        expected = min(usual + float(chances[chances > _TELLING].sum()), accounts)
    return expected / pairs
