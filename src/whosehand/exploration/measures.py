"""The distance between every two texts, and the resampled distances of a consensus tree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy.spatial.distance import pdist, squareform

from whosehand.arrays import Array
from whosehand.distances.delta import eder_weights, scaling
from whosehand.distances.profiles import ProfileIndex
from whosehand.errors import OptionError, require_choice
from whosehand.features.counting import Counts
from whosehand.features.letters import lacks_spaces
from whosehand.features.selection import Selection
from whosehand.options import flag
from whosehand.progress import track
from whosehand.scorers.cng import Cng

SAMPLES = 100
_LENGTHS = 20
_LISTS = ("word_list", "stop_words")
_DELTAS = {
    "root-cosine": "Cosine Delta on the square roots of the frequencies of",
    "cosine": "Cosine Delta on",
    "burrows": "Burrows's Delta on",
    "eder": "Eder's Delta on",
}
# Bennett's measure is signed, so no tree can be built on it.
PROFILES = ("cng", "cng-union", "euclidean")


@dataclass(frozen=True)
class Measure(Selection):
    L: int = 2000
    distance: str = "root-cosine"

    def __post_init__(self) -> None:
        require_choice("--distance", self.distance, [*_DELTAS, *PROFILES])
        super().__post_init__()

    @classmethod
    def suited_to(cls, texts: Sequence[str], options: Mapping[str, Any]) -> Measure:
        """By default words or, where most texts have no spaces, pairs of characters."""
        if options.get("distance") in PROFILES:
            for option in sorted(options.keys() & {"culling", *_LISTS}):
                message = f"--distance {options['distance']} would ignore {flag(option)}."
                raise OptionError(f"{message} Choose one of Delta's, or leave it out.", option)
            size = options.get("sample_size")
            method = Cng(**{k: v for k, v in options.items() if k != "sample_size"})
            return cls(**vars(method.spec), L=method.L, distance=method.distance, sample_size=size)
        is_chosen = options.keys() & {"unit", "position", *_LISTS}
        if is_chosen or 2 * sum(map(lacks_spaces, texts)) <= len(texts):
            return cls(**options)
        return cls(**{"unit": "char", "n": 2, **options})

    def of(self, counted: Sequence[Counts], table: Array) -> Deltas | Profiles:
        if self.distance in PROFILES:
            return Profiles(self, [counts.top(self.L) for counts in counted])
        values = np.sqrt(table) if self.distance == "root-cosine" else table
        means, deviations = scaling(values)
        return Deltas(self, (values - means) / deviations, bool(counted))


@dataclass(frozen=True)
class Deltas:
    """The distances of `distances.delta`, in forms that are quick for thousands of texts."""

    measure: Measure
    z: Array
    is_counted: bool
    """Otherwise the frequencies came as a table, which does not say what its features are."""
    resampling: ClassVar[str] = "bootstrap samples of the features"

    def __str__(self) -> str:
        measure, size = self.measure, f"{self.z.shape[1]:,}"
        features = f"the {size} commonest {measure.spec}" if self.is_counted else f"{size} features"
        features = f"{size} listed words" if measure.word_list else features
        limits = ["without the stop words"] * bool(measure.stop_words)
        limits += [f"culled at {measure.culling:g}%"] if measure.culling else []
        limits += [f"in samples of {measure.sample_size:,} words"] if measure.sample_size else []
        return ", ".join([f"{_DELTAS[measure.distance]} {features}", *limits])

    def distances(self) -> Array:
        return self._weighted(np.ones(self.z.shape[1]))

    def resampled(self) -> Iterator[Array]:
        size = self.z.shape[1]
        draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), SAMPLES)
        return map(self._weighted, track(draws, "Resampling", SAMPLES))

    def _weighted(self, weights: Array) -> Array:
        """With each feature counted as often as its weight says."""
        size, drawn = len(weights), weights > 0
        if self.measure.distance.endswith("cosine"):
            rows = self.z[:, drawn] * np.sqrt(weights[drawn])
            rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300)
            return _tidied(1 - rows @ rows.T)
        if self.measure.distance == "eder":
            weights = weights * eder_weights(size) * size
        rows = np.ascontiguousarray(self.z[:, drawn] * weights[drawn] / size)
        distances: Array = squareform(pdist(rows, "cityblock"))
        return distances


@dataclass(frozen=True)
class Profiles:
    """Each text has n-grams of its own, so it is the length of the profiles that is varied."""

    measure: Measure
    profiles: list[Counts]
    resampling: ClassVar[str] = "profile lengths from a twentieth of L to L"

    def __str__(self) -> str:
        measure = self.measure
        return (
            f"the {measure.distance} distance between their {measure.L:,} commonest {measure.spec}"
        )

    def distances(self) -> Array:
        return next(self._at([self.measure.L]))

    def resampled(self) -> Iterator[Array]:
        return self._at(sorted({-(-self.measure.L * (k + 1) // _LENGTHS) for k in range(_LENGTHS)}))

    def _at(self, lengths: list[int]) -> Iterator[Array]:
        index = ProfileIndex.of(self.profiles, self.measure.distance, None)
        profiles = track(self.profiles, "Comparing", len(self.profiles))
        rows = np.stack([index.distances_by_length(p, lengths) for p in profiles], axis=1)
        return (_tidied((square + square.T) / 2) for square in rows)  # cng has a direction


def _tidied(distances: Array) -> Array:
    """Without the rounding that leaves a text a little away from itself or its copy."""
    distances[distances < 1e-12 * max(distances.max(), 1e-3)] = 0
    np.fill_diagonal(distances, 0)
    return distances
