"""Tables 2-5 and 7-10 of Kumar and Chaurasia, for any corpus."""

from functools import partial
from typing import NamedTuple

import numpy as np

from whosehand.api.analysis import Analysis
from whosehand.api.known import screened_training
from whosehand.arrays import Array
from whosehand.corpus import Corpus, Finding
from whosehand.decisions.threshold.own_texts import grouped, whole_works
from whosehand.errors import InputError
from whosehand.features.counting import profile_of
from whosehand.features.passages import blocks
from whosehand.parallel import run_tasks
from whosehand.results.papers import PROTOCOLS, PaperCell, PositionalTables
from whosehand.scorers.cng import Cng
from whosehand.wording import listed

PUBLISHED: dict[int, tuple[str, int, dict[int, float]]] = {
    2: ("final", 2, {50: 66.66, 100: 75, 200: 72.91}),
    3: ("final", 3, {100: 68.7, 200: 64.6, 500: 62.5, 700: 64.6}),
    4: ("initial", 2, {50: 83.33, 100: 93.75, 200: 100}),
    5: ("initial", 3, {100: 95.8, 200: 100, 500: 100, 700: 97.91}),
    7: ("final", 2, {200: 89.74, 500: 100, 700: 100}),
    8: ("final", 3, {200: 100, 500: 100, 700: 100}),
    9: ("initial", 2, {200: 84.61, 500: 84.61, 700: 94.87}),
    10: ("initial", 3, {200: 100, 500: 100, 700: 100}),
}
"""Each table's position and n, and its accuracy in percent for each L."""
_SIZES = (50, 100, 200, 500, 700)
_ROUNDS = _THIRDS = 3


class _Roles(NamedTuple):
    profile: str
    threshold: str
    judged: str


def positional_tables(analysis: Analysis, corpus: Corpus) -> PositionalTables:
    """Both protocols judge the same texts against the same profiles."""
    training, _ = screened_training(analysis, corpus)
    works = {
        training.authors[label]: whole_works(own, training.works[training.labels == label].tolist())
        for label, own in enumerate(training.by_author())
    }
    usable = {author: own for author, own in works.items() if len(own) > 1}
    if len(usable) < 2:
        raise InputError("These tables need two authors with two works each. Add some.")
    if single := [author for author in works if author not in usable]:
        message = f"Left out for having only one work: {listed(single)}."
        analysis.findings.append(Finding("untested", "note", message, "Add a second work."))
    rounds = [{a: _roles(own, turn) for a, own in usable.items()} for turn in range(_ROUNDS)]
    settings = list(dict.fromkeys((position, n) for position, n, _ in PUBLISHED.values()))
    found = run_tasks(partial(_accepted, rounds), settings, "Verifying")
    accepted = dict(zip(settings, found, strict=True))
    same = np.tile(np.eye(len(usable), dtype=bool).repeat(_THIRDS, axis=0), (_ROUNDS, 1))
    cells = [
        PaperCell(table, position, n, L, protocol, *_rates(by_size[_SIZES.index(L)], same), p / 100)
        for table, (position, n, published) in PUBLISHED.items()
        for protocol, by_size in zip(PROTOCOLS, accepted[position, n], strict=True)
        for L, p in published.items()
    ]
    return PositionalTables(cells=tuple(cells), authors=tuple(usable), texts=len(same))


def _roles(works: list[str], turn: int) -> _Roles:
    """Three groups of works take turns. Of two works, the one not judged is halved."""
    if len(works) == 2:
        halves = blocks(works[turn % 2], 2)
        return _Roles(halves[turn // 2], halves[1 - turn // 2], works[1 - turn % 2])
    groups = grouped(works, _ROUNDS)
    return _Roles(*groups[turn:], *groups[:turn])


def _accepted(rounds: list[dict[str, _Roles]], setting: tuple[str, int]) -> Array:
    """By protocol, L, judged text and author."""
    method = Cng(position=setting[0], n=setting[1], L=_SIZES[-1], distance="cng-union")
    accepted = []
    for roles in rounds:
        index = method.index({author: own.profile for author, own in roles.items()})
        # Axes: judged or threshold texts, their author, their third, L, the profile's author.
        distances = np.array(
            [
                index.distances_by_length(profile_of(third, method.spec, method.L), _SIZES)
                for role in ("judged", "threshold")
                for own in roles.values()
                for third in blocks(getattr(own, role), _THIRDS)
            ]
        ).reshape(2, len(roles), _THIRDS, len(_SIZES), len(roles))
        thresholds = np.fmax.reduce(distances.diagonal(axis1=1, axis2=4), axis=1)
        judged = distances[0].reshape(-1, len(_SIZES), len(roles))
        accepted.append(judged <= thresholds[:, None])
    return np.concatenate(accepted, axis=1).transpose(0, 2, 1, 3)


def _rates(accepted: Array, same: Array) -> tuple[float, float, float]:
    right = accepted == same
    return float(right.mean()), float(right[same].mean()), float(right[~same].mean())
