"""Where an author's lead falls away, and the words shift, by more than they do within one work.

The text is cut generously where its scores or words move, and the weakest cut is undone until all
that are left are strong. No level is fixed beforehand, since an unseen book may suit its author's
known texts well or badly: a side is measured against the other side.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.shifts import Likeness, Trio

BLOCKS_A_WINDOW = 4
"""Also the fewest blocks in a section."""
_GENEROUS_CHARGE = 8
_MOST_FOLLOWED = 8
_MOST_CORRELATION = 0.7


@dataclass(frozen=True)
class Rule:
    """Derived by benchmarks/rolling.py."""

    wander: float
    """The deviation of a lead within one author's work, as a share of it."""
    drift: float
    """The deviation of the words' shift within one work, for each block that it rests on."""
    words: float
    """The weight of the shift, beside the fall of a lead."""
    support: float
    """The standard errors that the two need together, counting wander, drift and noise."""
    reach: float
    """A change may lie wherever the fit is worse by less than so many variances."""
    likely: float
    """A fall beyond that at every false change in the texts that set it."""


RULE = Rule(**json.loads(files(__package__).joinpath("changes.json").read_text("utf-8")))


class Change(NamedTuple):
    """In blocks."""

    place: int
    earliest: int
    latest: int
    direction: Array
    """Weights on the authors' scores, whose sum falls at the change."""
    strength: float
    """Of that fall alone, in standard errors."""


def changes(scores: Array, likeness: Likeness, candidates: int, rule: Rule = RULE) -> list[Change]:
    """`scores` has a row for each block. Its columns past `candidates` are other people."""
    scores = scores - scores.mean(axis=1, keepdims=True)
    for support, bounds in divisions(scores, likeness, candidates, rule):
        if support >= rule.support:
            noise = _Noise.within(scores, bounds)
            placed = [
                _placed(scores, likeness, trio, _fall(scores, trio, candidates, noise, rule), rule)
                for trio in _trios(bounds)
            ]
            return _without_halfway_hands(scores, placed, candidates)
    return []


def divisions(
    scores: Array, likeness: Likeness, candidates: int, rule: Rule
) -> Iterator[tuple[float, list[int]]]:
    """Ever fewer bounds, with the support for the weakest cut. Each row of `scores` sums to 0."""
    if len(scores) < 2 * BLOCKS_A_WINDOW:
        return
    bounds = _generous_bounds(_watched(scores[:, :candidates], likeness))
    while len(bounds) > 2:
        noise = _Noise.within(scores, bounds)
        supports = [
            _fall(scores, trio, candidates, noise, rule)[0]
            + rule.words * likeness.shift(trio) / np.hypot(1, rule.drift * (trio[2] - trio[0]))
            for trio in _trios(bounds)
        ]
        weakest = int(np.argmin(supports))
        yield supports[weakest], bounds.copy()
        del bounds[weakest + 1]
        for at in range(max(weakest, 1), min(weakest + 2, len(bounds) - 1)):
            bounds[at] = _best_cut(scores, likeness, *bounds[at - 1 : at + 2])


def gains(series: Array) -> Array:
    """For each inner cut, the squared error that a higher and then a lower level saves."""
    sizes = np.arange(1, len(series))
    excess = (series - series.mean()).cumsum()[:-1]
    saved: Array = np.square(np.maximum(excess, 0)) * len(series) / (sizes * sizes[::-1])
    return saved


def _trios(bounds: list[int]) -> list[Trio]:
    return [(start, cut, end) for (start, cut), (_, end) in pairwise(pairwise(bounds))]


def _watched(scores: Array, likeness: Likeness) -> Array:
    """The candidates who lead most often, and the words' main direction, all equally noisy."""
    leads = np.bincount(scores.argmax(axis=1))
    followed = np.argsort(-leads, kind="stable")[: min(np.count_nonzero(leads), _MOST_FOLLOWED)]
    parts = scores[:, followed], likeness.main_direction
    return np.hstack([part / (np.diff(part, axis=0).std() + 1e-9) for part in parts])


def _generous_bounds(scores: Array) -> list[int]:
    """The least squared error about each part's means, with a charge for each part."""
    variance = np.square(np.diff(scores, axis=0)).mean() / 2
    sums = np.vstack([np.zeros(scores.shape[1]), scores.cumsum(axis=0)])
    totals, starts = np.full(len(sums), -np.inf), np.zeros(len(sums), int)
    totals[0] = 0
    for end in range(BLOCKS_A_WINDOW, len(sums)):
        tried = np.arange(end - BLOCKS_A_WINDOW + 1)
        fits = totals[tried] + np.square(sums[end] - sums[tried]).sum(axis=1) / (end - tried)
        starts[end], totals[end] = fits.argmax(), fits.max() - _GENEROUS_CHARGE * variance
    bounds = [len(scores)]
    while bounds[-1]:
        bounds.append(int(starts[bounds[-1]]))
    return bounds[::-1]


def _best_cut(scores: Array, likeness: Likeness, start: int, cut: int, end: int) -> int:
    direction = scores[start:cut].mean(axis=0) - scores[cut:end].mean(axis=0)
    saved = gains(_series(scores @ direction, likeness, start, cut, end))
    edge = BLOCKS_A_WINDOW - 1
    return start + BLOCKS_A_WINDOW + int(saved[edge:-edge].argmax())


def _series(lead: Array, likeness: Likeness, start: int, cut: int, end: int) -> Array:
    """The lead and the words as one, each weighted by its fall at the cut over its variance."""
    both = np.c_[lead[start:end], likeness.leanings((start, cut, end))]
    before, after = np.split(both, [cut - start])
    variances = _Noise.within(both, [0, cut - start, end - start]).residuals.var(axis=0)
    series: Array = both @ ((before.mean(axis=0) - after.mean(axis=0)).clip(0) / (variances + 1e-9))
    return series


class _Noise(NamedTuple):
    residuals: Array
    parts: int

    @classmethod
    def within(cls, scores: Array, bounds: list[int]) -> _Noise:
        parts = [scores[a:b] - scores[a:b].mean(axis=0) for a, b in pairwise(bounds)]
        return cls(np.concatenate(parts), len(parts))

    def variance(self, direction: Array) -> float:
        """Of a block, raised for neighbours being alike as in a first-order autoregression."""
        series = self.residuals @ direction
        squares = max(series @ series, 1e-300)
        alike = np.clip(series[1:] @ series[:-1] / squares, 0, _MOST_CORRELATION)
        return float(squares / (len(series) - self.parts) * (1 + alike) / (1 - alike))


def _fall(
    scores: Array, trio: Trio, candidates: int, noise: _Noise, rule: Rule
) -> tuple[float, Array]:
    """The strongest fall across a cut in either side's leader: over the rest, or over the other."""
    start, cut, end = trio
    before, after = scores[start:cut].mean(axis=0), scores[cut:end].mean(axis=0)
    first, second = np.zeros((2, scores.shape[1]))
    first[before[:candidates].argmax()] = second[after[:candidates].argmax()] = 1
    falls = []
    for direction, high, low in (
        (first, before, after),
        (second, after, before),
        (first - second, before, after),
    ):
        if (lead := high @ direction) > 0:
            error = (noise.variance(direction) * (1 / (cut - start) + 1 / (end - cut))) ** 0.5
            strength = (lead - low @ direction) / np.hypot(error, rule.wander * lead)
            falls.append((strength, direction if high is before else -direction))
    return max(falls, key=lambda fall: fall[0], default=(-np.inf, first))


def _placed(
    scores: Array, likeness: Likeness, trio: Trio, fall: tuple[float, Array], rule: Rule
) -> Change:
    """The interval of the profile likelihood, widened over any stretch between the two levels.

    Such a stretch could belong to either side, however sharp its edges are.
    """
    (start, cut, end), (strength, direction) = trio, fall
    saved = gains(series := _series(scores @ direction, likeness, *trio))
    noise = _Noise.within(series[:, None], [0, cut - start, end - start])
    near = saved >= saved.max() - rule.reach * noise.variance(np.ones(1))
    levels = np.quantile([side.mean() for side in np.split(series, [cut - start])], [0.25, 0.75])
    near[(series[:-1, None] - levels).cumsum(axis=0).argmax(axis=0)] = True
    places = [cut, *(start + 1 + np.flatnonzero(near)).tolist()]
    return Change(cut, min(places), max(places), direction, strength)


def _without_halfway_hands(scores: Array, found: list[Change], candidates: int) -> list[Change]:
    """A stretch that is only halfway from one author to the next shows no third hand.

    Its two changes become one, which may lie anywhere in it.
    """
    at = 0
    while at + 1 < len(found):
        first, second = found[at : at + 2]
        bounds = [0, *(change.place for change in found), len(scores)][at : at + 4]
        means = np.array([scores[start:end].mean(axis=0) for start, end in pairwise(bounds)])
        one, middle, other = means[:, :candidates].argmax(axis=1)
        # A stranger would be less like both of them, if there are others to be like instead.
        before, between, after = means[:, one] + means[:, other]
        is_like_both = scores.shape[1] == 2 or between >= min(before, after) / 2
        if one != other and middle in (one, other) and is_like_both:
            saved = gains(scores[bounds[0] : bounds[-1]] @ (means[0] - means[-1]))
            best = max(first, second, key=lambda change: saved[change.place - bounds[0] - 1])
            found[at : at + 2] = [best._replace(earliest=first.earliest, latest=second.latest)]
        else:
            at += 1
    return found
