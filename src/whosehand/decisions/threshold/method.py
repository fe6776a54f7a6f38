"""Accept a text that lies no farther from an author than their own (Kumar and Chaurasia)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.case import VerificationTraining
from whosehand.decisions.comparisons import Comparisons
from whosehand.decisions.threshold.own_texts import OwnDistances, OwnTexts
from whosehand.decisions.threshold.ranges import Ranges
from whosehand.distances.profiles import ProfileIndex
from whosehand.errors import InputError, require_choice, require_whole_number
from whosehand.features.counting import count
from whosehand.features.letters import visible_length
from whosehand.features.spec import NgramSettings, NgramSpec
from whosehand.parallel import run_tasks
from whosehand.results.validation import OwnRange
from whosehand.scorers.cng import Cng, CngScorer
from whosehand.trials.scores import nearest

_STEPS_PER_DOUBLING = 3
_SETTLED = 50_000
"""From about this many characters on, a distance hardly depends on length."""


@dataclass(frozen=True)
class Threshold(NgramSettings):
    name: ClassVar[str] = "threshold"
    default: ClassVar[NgramSpec] = NgramSpec(3, "char", "initial")

    L: int = 200
    distance: str = "cng-union"
    threshold_from: Mapping[str, Sequence[str]] | None = field(default=None, repr=False)
    """Each author's texts that set their threshold, in place of held-out known works."""

    def __post_init__(self) -> None:
        require_whole_number("-L", self.L)
        require_choice("--distance", self.distance, ("cng", "cng-union", "euclidean"))
        super().__post_init__()

    def fit(self, case: VerificationTraining, lengths: Array | None = None) -> ThresholdVerifier:
        """Set thresholds for questioned texts of these `lengths`, or else of any length."""
        own = own_texts(case)
        bare = ThresholdVerifier(case.authors, self.spec, int(self.L), self.index(case), [], [])
        if self.threshold_from is not None:
            return replace(bare, ranges=[self._named_ranges(bare, case)])
        rungs = ladder(own, lengths)
        measured = run_tasks(partial(self._own_distances, rungs), own, "Setting thresholds")
        ranges = [
            Ranges.of([distances[:, 0] for distances, _ in found], [size for _, size in found])
            for found in zip(*measured, strict=True)
        ]
        ranges = [
            r.with_others(bare.distances, case, n) for r, n in zip(ranges, rungs, strict=True)
        ]
        bases = ["separated blocks of their one work", "passages of held-out works"]
        return replace(
            bare, rungs=rungs, ranges=ranges, bases=[bases[not texts.is_one_work] for texts in own]
        )

    def index(self, case: VerificationTraining) -> ProfileIndex:
        joined = dict(zip(case.authors, map("\n".join, case.known_texts()), strict=True))
        return Cng(self.n, self.unit, self.position, self.L, self.distance).index(joined)

    def _own_distances(self, rungs: list[int], texts: OwnTexts) -> list[tuple[Array, int]]:
        own = OwnDistances(texts, self.spec, [self.L], self.distance)
        return [own.at(length) for length in rungs]

    def named_texts(self, author: str) -> Sequence[str]:
        texts = (self.threshold_from or {}).get(author, ())
        if not (usable := [text for text in texts if len(count(text, self.spec))]):
            raise InputError(
                f"--threshold-from has no text by {author} that holds any {self.spec}. Add "
                "some under that label, or name the author to verify with --author."
            )
        return usable

    def _named_ranges(self, bare: ThresholdVerifier, case: VerificationTraining) -> Ranges:
        named = [self.named_texts(author) for author in case.authors]
        own = [bare.distances(texts)[:, column] for column, texts in enumerate(named)]
        lengths = [int(np.median([visible_length(text) for text in texts])) for texts in named]
        return Ranges.of(own, lengths).with_others(bare.distances, case, int(np.median(lengths)))


def own_texts(case: VerificationTraining) -> list[OwnTexts]:
    writers = case.writers
    return [
        OwnTexts.of(texts, writers.works[writers.labels == label].tolist())
        for label, texts in zip(case.candidates, case.known_texts(), strict=True)
    ]


def ladder(own: Sequence[OwnTexts], lengths: Array | None) -> list[int]:
    """The passage lengths to set thresholds at: those nearest to `lengths`, or else all."""
    longest = max(int(texts.sizes.sum()) for texts in own)
    steps = max(_STEPS_PER_DOUBLING * np.log2(longest / 100), 1)
    rungs = (100 * 2 ** (np.arange(steps) / _STEPS_PER_DOUBLING)).round().astype(int)
    chosen = rungs if lengths is None else rungs[np.unique(nearest(rungs, lengths))]
    return [int(rung) for rung in chosen]


@dataclass(frozen=True)
class ThresholdVerifier:
    authors: list[str]
    spec: NgramSpec
    L: int
    index: ProfileIndex
    rungs: list[int]
    """The passage length of each of the `ranges`. Empty if named texts set the one there is."""
    ranges: list[Ranges]
    bases: list[str] = field(default_factory=list)
    undecided: str | None = None
    """A reason to show the ranges without ever giving a verdict."""

    def distances(self, texts: Sequence[str]) -> Array:
        return -CngScorer(self.spec, self.L, self.index).scores(texts)

    def compare(self, texts: Sequence[str]) -> Comparisons:
        lengths = np.array([visible_length(text) for text in texts])
        steps = nearest(np.array(self.rungs or [1]), lengths)
        distances = self.distances(texts)
        thresholds = np.array([ranges.thresholds for ranges in self.ranges])[steps]

        @cache
        def own_range(step: int, column: int) -> OwnRange | None:
            basis = self.bases[column] if self.bases else "the named texts"
            return self.ranges[step].of_author(column, basis)

        comparisons = Comparisons(
            self.authors,
            lengths,
            thresholds - distances,
            distances=distances,
            own_range=lambda row, column: own_range(steps[row], column),
        )
        if self.rungs:
            tried = np.array([ranges.characters for ranges in self.ranges])[steps]
            comparisons.leave_undecided(
                3 * tried < np.minimum(lengths, _SETTLED)[:, None],
                "The known texts are too short to set a threshold for a text this long, and "
                "distance depends on length. Add known texts.",
            )
        comparisons.leave_undecided(
            np.isnan(thresholds), "The known texts are too short to set a threshold. Add more."
        )
        if self.undecided:
            comparisons.leave_undecided(np.ones(len(texts), bool), self.undecided)
        comparisons.withhold_short(distances)
        return comparisons
