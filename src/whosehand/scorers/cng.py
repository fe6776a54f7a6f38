"""CNG: a text goes to the author whose n-gram profile is nearest (Kešelj et al. 2003)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

import numpy as np

from whosehand.arrays import Array, values_of
from whosehand.distances.profiles import PROFILE_DISTANCES, ProfileIndex
from whosehand.errors import InputError, OptionError, require_choice, require_whole_number
from whosehand.features.counting import count, merged, profile_of
from whosehand.features.display import as_spelt
from whosehand.features.occurrences import occurrences
from whosehand.features.spec import NgramSettings, NgramSpec
from whosehand.parallel import batches, for_each_text, run_on_texts, run_tasks
from whosehand.scorers.base import Contributions
from whosehand.trials.training import Training
from whosehand.wording import listed

_PAIRS_AT_ONCE = 500_000
"""Of an n-gram and an author: enough to keep NumPy busy, and few enough for the cache."""


@dataclass(frozen=True)
class Cng(NgramSettings):
    name: ClassVar[str] = "cng"
    default: ClassVar[NgramSpec] = NgramSpec(5, "byte")

    L: int = 1100
    distance: str = "cng"
    reference: Sequence[str] | None = field(default=None, repr=False)
    """Texts that stand for the language, in place of the pooled known texts."""

    def __post_init__(self) -> None:
        require_whole_number("-L", self.L)
        require_choice("--distance", self.distance, PROFILE_DISTANCES)
        if self.reference is not None and self.distance != "bennett":
            raise OptionError(
                "--reference would be ignored: only --distance bennett uses it.", "reference"
            )
        super().__post_init__()

    @property
    def separable(self) -> bool:
        return self.distance != "bennett"

    def fit(self, training: Training) -> CngScorer:
        return CngScorer(self.spec, int(self.L), self.index(joined_texts(training)))

    def index(self, texts: dict[str, str]) -> ProfileIndex:
        """The profiles of named texts, ready to be compared with."""
        spec, language = self.spec, None
        if self.distance == "bennett":
            counted = list(run_on_texts(partial(count, spec=spec), [*texts.values()], "Counting"))
            pooled = [count(text, spec) for text in self.reference] if self.reference else counted
            profiles, language = [counts.top(self.L) for counts in counted], merged(pooled)
        else:
            profile = partial(profile_of, spec=spec, L=self.L)
            profiles = list(run_on_texts(profile, [*texts.values()], "Counting"))
        require_ngrams(list(texts), map(len, profiles), spec)
        return ProfileIndex.of(profiles, self.distance, language)


def joined_texts(training: Training) -> dict[str, str]:
    """Each author's texts with nothing between them, as in the paper."""
    return dict(zip(training.authors, map("".join, training.by_author()), strict=True))


def require_ngrams(names: Sequence[str], sizes: Iterable[int], spec: NgramSpec) -> None:
    short = [name for name, size in zip(names, sizes, strict=True) if not size]
    if short:
        raise InputError(
            f"The text of {listed(short)} is too short to hold any {spec}. "
            "Add text, or choose a smaller -n.",
            "n",
        )


@dataclass(frozen=True)
class CngScorer:
    spec: NgramSpec
    L: int
    index: ProfileIndex

    def scores(self, texts: Sequence[str]) -> Array:
        tables = run_tasks(self._distances, batches(texts), "Scoring")
        return -np.concatenate([np.zeros((0, self.index.size)), *tables])

    def _distances(self, texts: Sequence[str]) -> Array:
        profiles = for_each_text(partial(profile_of, spec=self.spec, L=self.L), texts)
        step = max(_PAIRS_AT_ONCE // (self.L * self.index.size), 1)
        groups = [profiles[start : start + step] for start in range(0, len(profiles), step)]
        return np.concatenate([self.index.distances(group) for group in groups])

    def contributions(self, text: str, first: int, second: int) -> list[Contributions]:
        profile = profile_of(text, self.spec, self.L)
        (near_keys, near), (far_keys, far) = (self.index.terms(profile, a) for a in (first, second))
        keys = np.union1d(near_keys, far_keys)
        amounts = values_of(keys, far_keys, far) - values_of(keys, near_keys, near)
        rates = [
            values_of(keys, profile.keys, profile.frequencies),
            *(self.index.frequencies_of(keys, author) for author in (first, second)),
        ]
        find = partial(occurrences, text, self.spec, keys)
        return [
            Contributions(
                str(self.spec),
                amounts,
                as_spelt(keys, self.spec, [text]).__getitem__,
                np.array(rates),
                find,
            )
        ]
