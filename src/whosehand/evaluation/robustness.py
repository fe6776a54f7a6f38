"""The same texts scored by many methods and settings, each also tried on held-out known works."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.attribute import winners
from whosehand.distances.delta import DELTA_TERMS
from whosehand.evaluation.delta_sweep import Sweep
from whosehand.evaluation.splits import Split
from whosehand.features.counting import profile_of
from whosehand.parallel import run_tasks
from whosehand.results.robustness import Setting
from whosehand.scorers.base import Method
from whosehand.scorers.cng import Cng, joined_texts
from whosehand.scorers.delta import Delta
from whosehand.scorers.methods import chosen_method
from whosehand.trials.training import Training

LENGTHS, CULLINGS = (100, 200, 500, 1000, 2000), (0, 50)
_PROFILE_SIZES, _PROFILE_LENGTHS = (3, 5), (1000, 5000)
_CHARACTER_LENGTHS = (500, 2000)


class Tried(NamedTuple):
    setting: Setting
    scores: Array
    """Of the questioned texts."""


class Plan(NamedTuple):
    training: Training
    texts: Sequence[str]
    splits: Sequence[Split]

    @property
    def tasks(self) -> list[tuple[Training, Sequence[str]]]:
        """The question itself, and then each fold."""
        return [(self.training, self.texts), *((s.training, s.texts) for s in self.splits)]

    def tried(self, method: str, options: str, scores: Sequence[Array]) -> Tried:
        """From the scores of the `tasks`."""
        right = [winners(own) == s.truth for own, s in zip(scores[1:], self.splits, strict=True)]
        accuracy = float(np.concatenate(right).mean()) if right else None
        return Tried(Setting(method, options, accuracy), scores[0])


def tried_settings(
    plan: Plan, default: Array, delta: Delta, lengths: Sequence[int], cullings: Sequence[float]
) -> Iterator[Tried]:
    """`default` holds the scores of the default method, which is fitted already."""
    folds = run_tasks(partial(_scores, chosen_method({})), plan.tasks[1:], "Holding out works")
    yield plan.tried("auto", "", [default, *folds])
    masked = partial(_scores, chosen_method({"topic_masked": True}))
    yield plan.tried("auto", "--topic-masked", list(run_tasks(masked, plan.tasks, "Masking")))
    yield from _deltas(plan, delta, list(DELTA_TERMS), lengths, cullings, "")
    letters = Delta(n=3, unit="char")
    yield from _deltas(plan, letters, ["cosine"], _CHARACTER_LENGTHS, [0], " --unit char -n 3")
    for n in _PROFILE_SIZES:
        method = Cng(n=n, unit="char", L=_PROFILE_LENGTHS[-1])
        found = list(run_tasks(partial(_profile_scores, method), plan.tasks, "Comparing profiles"))
        for place, L in enumerate(_PROFILE_LENGTHS):
            yield plan.tried("cng", f"--unit char -n {n} -L {L}", [own[:, place] for own in found])


def _scores(method: Method, task: tuple[Training, Sequence[str]]) -> Array:
    return method.fit(task[0]).scores(task[1])


def _profile_scores(method: Cng, task: tuple[Training, Sequence[str]]) -> Array:
    index = method.index(joined_texts(task[0]))
    profiles = (profile_of(text, method.spec, method.L) for text in task[1])
    return -np.array([index.distances_by_length(own, _PROFILE_LENGTHS) for own in profiles])


def _deltas(
    plan: Plan,
    method: Delta,
    distances: Sequence[str],
    lengths: Sequence[int],
    cullings: Sequence[float],
    features: str,
) -> Iterator[Tried]:
    counted = Sweep.of(method, plan.training.texts, plan.texts)
    for distance in distances:
        sweep = replace(counted, method=replace(method, distance=distance))
        found = [sweep.scores(*task, lengths, cullings) for task in plan.tasks]
        seen = set()
        for (row, column), L in np.ndenumerate(found[0][1]):
            # Once the words run out, a larger L would only repeat a vote.
            if (row, L) not in seen:
                seen.add((row, L))
                culling = f" --culling {cullings[row]:g}" if cullings[row] else ""
                options = f"--distance {distance}{features}{culling} -L {L}"
                yield plan.tried("delta", options, [scores[row, column] for scores, _ in found])
