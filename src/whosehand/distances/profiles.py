"""Distances between n-gram profiles.

Each is a sum over n-grams, written here as three parts: a term for each n-gram of the questioned
profile q, a term for each n-gram of the author's profile a, and a correction for each n-gram that
they share. Only the last depends on the pair, so an inverted index finds it for all authors.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array, are_bounds, locate, ranges, run_bounds, values_of
from whosehand.features.counting import Counts


@dataclass(frozen=True)
class Distance:
    questioned: Callable[[Array, Array], Array]
    """Of q's frequencies and the language's."""
    known: Callable[[Array, Array], Array]
    shared: Callable[[Array, Array], Array]
    """Of q's frequencies and a's."""


def _four(frequency: Array, _: Array) -> Array:
    return np.full(len(frequency), 4.0)


def _nothing(frequency: Array, _: Array) -> Array:
    return np.zeros(len(frequency))


def _square(frequency: Array, _: Array) -> Array:
    return frequency * frequency


def _cng(q: Array, a: Array) -> Array:
    """Sum over the n-grams of q of (2(q - a) / (q + a))², which is 4 - 16qa / (q + a)²."""
    total = q + a
    terms: Array = q * a
    terms /= total * total
    terms *= -16
    return terms


def _cng_union(q: Array, a: Array) -> Array:
    """The same sum over the n-grams of either profile (Kešelj et al. 2003)."""
    return _cng(q, a) - 4


def _euclidean(q: Array, a: Array) -> Array:
    """Sum of (q - a)² over either profile (Bennett 1976)."""
    terms: Array = -2 * q * a
    return terms


def _bennett(q: Array, a: Array) -> Array:
    """Minus the sum of (q - e)(a - e), e being the language's frequencies (Bennett 1976)."""
    terms: Array = -q * a
    return terms


_MOST_EMPTY_PROFILES = 100_000
PROFILE_DISTANCES = {
    "cng": Distance(_four, _nothing, _cng),
    "cng-union": Distance(_four, _four, _cng_union),
    "euclidean": Distance(_square, _square, _euclidean),
    "bennett": Distance(np.multiply, np.multiply, _bennett),
}


@dataclass(frozen=True)
class ProfileIndex:
    """Many profiles, arranged by n-gram."""

    distance: str
    vocabulary: Array
    bounds: Array
    """Where each n-gram's entries begin in the next three arrays."""
    owners: Array
    frequencies: Array
    ranks: Array
    size: int
    language_keys: Array
    language_frequencies: Array

    @classmethod
    def of(
        cls, profiles: Sequence[Counts], distance: str, language: Counts | None = None
    ) -> ProfileIndex:
        """Only the distance `bennett` needs the `language`."""
        keys = np.concatenate([profile.keys for profile in profiles])
        order = keys.argsort(kind="stable")
        keys = keys[order]
        bounds = run_bounds(keys)
        owners = np.arange(len(profiles)).repeat([len(profile) for profile in profiles])
        return cls(
            distance=distance,
            vocabulary=keys[bounds[:-1]],
            bounds=bounds,
            owners=owners[order],
            frequencies=np.concatenate([profile.frequencies for profile in profiles])[order],
            ranks=np.concatenate([_ranks(profile) for profile in profiles])[order],
            size=len(profiles),
            language_keys=keys[:0] if language is None else language.keys,
            language_frequencies=np.zeros(0) if language is None else language.frequencies,
        )

    def is_sound(self) -> bool:
        entries = len(self.owners)
        return bool(
            0 < self.size <= max(entries, _MOST_EMPTY_PROFILES)
            and are_bounds(self.bounds, entries)
            and self.owners.max(initial=0) < self.size
            and self.ranks.max(initial=0) <= entries
        )

    def distances(self, profiles: Sequence[Counts]) -> Array:
        """From each of `profiles`, in rows, to each indexed one. An empty profile gets NaN."""
        sizes = np.array([len(profile) for profile in profiles])
        rows = np.arange(len(profiles)).repeat(sizes)
        keys = np.concatenate([profile.keys for profile in profiles])
        frequencies = np.concatenate([profile.frequencies for profile in profiles])
        found, repeats, entries, terms = self._shared(keys, frequencies)
        cells = self.owners.take(entries)
        if len(profiles) > 1:
            cells += (rows[found] * self.size).repeat(repeats)
        shared = np.bincount(cells, terms, len(profiles) * self.size).reshape(-1, self.size)
        asked = np.bincount(rows, self._own_terms(keys, frequencies), len(profiles))
        return self._completed(sizes[:, None], shared + self._own_sums(None) + asked[:, None])

    def distances_by_length(self, profile: Counts, lengths: Sequence[int]) -> Array:
        """The distances with all profiles cut to each of the ascending `lengths`, in rows.

        A shorter profile is a prefix of a longer one, so each term is added once, at the first
        length that includes it.
        """
        found, repeats, entries, terms = self._shared(profile.keys, profile.frequencies)
        ranks = _ranks(profile)
        both = np.maximum(ranks[found].repeat(repeats), self.ranks[entries])
        sums = self._by_length(both, self.owners[entries], terms, lengths)
        asked = np.bincount(
            _steps(ranks, lengths),
            self._own_terms(profile.keys, profile.frequencies),
            len(lengths) + 1,
        )
        return self._completed(
            len(profile), sums + self._own_sums(tuple(lengths)) + asked.cumsum()[:-1, None]
        )

    def terms(self, profile: Counts, owner: int) -> tuple[Array, Array]:
        """The n-grams of either profile, and terms that add up to the distance bar a constant."""
        found, repeats, entries, shared = self._shared(profile.keys, profile.frequencies)
        asked = self._own_terms(profile.keys, profile.frequencies).copy()
        mine = self.owners[entries] == owner
        asked[found.repeat(repeats)[mine]] += shared[mine]
        own, own_keys = self._entries_of(owner)
        keys, places = np.unique(np.concatenate([profile.keys, own_keys]), return_inverse=True)
        return keys, np.bincount(places, np.concatenate([asked, self._known_terms()[own]]))

    def frequencies_of(self, keys: Array, owner: int) -> Array:
        """One profile's frequencies of the given n-grams."""
        own, own_keys = self._entries_of(owner)
        return values_of(keys, own_keys, self.frequencies[own])

    def _entries_of(self, owner: int) -> tuple[Array, Array]:
        entries = (self.owners == owner).nonzero()[0]
        return entries, self.vocabulary[self.bounds.searchsorted(entries, "right") - 1]

    def _shared(self, keys: Array, frequencies: Array) -> tuple[Array, Array, Array, Array]:
        found, places = locate(self.vocabulary, keys)
        starts = self.bounds[places]
        repeats = self.bounds[places + 1] - starts
        entries = ranges(starts, repeats)
        asked = frequencies[found].repeat(repeats)
        terms = PROFILE_DISTANCES[self.distance].shared(asked, self.frequencies.take(entries))
        return found, repeats, entries, terms

    def _own_terms(self, keys: Array, frequencies: Array) -> Array:
        language = values_of(keys, self.language_keys, self.language_frequencies)
        return PROFILE_DISTANCES[self.distance].questioned(frequencies, language)

    def _known_terms(self) -> Array:
        language = values_of(self.vocabulary, self.language_keys, self.language_frequencies)
        return PROFILE_DISTANCES[self.distance].known(
            self.frequencies, language.repeat(np.diff(self.bounds))
        )

    def _own_sums(self, lengths: tuple[int, ...] | None) -> Array:
        """What each indexed profile adds to every distance, worked out once."""
        sums: dict[tuple[int, ...] | None, Array] = self.__dict__.setdefault("_sums", {})
        if lengths not in sums:
            terms = self._known_terms()
            sums[lengths] = (
                np.bincount(self.owners, terms, self.size)
                if lengths is None
                else self._by_length(self.ranks, self.owners, terms, lengths)
            ) - np.square(self.language_frequencies).sum()
        return sums[lengths]

    def _by_length(
        self, ranks: Array, owners: Array, terms: Array, lengths: Sequence[int]
    ) -> Array:
        cells = _steps(ranks, lengths) * self.size + owners
        sums = np.bincount(cells, terms, (len(lengths) + 1) * self.size)
        return sums.reshape(-1, self.size).cumsum(axis=0)[:-1]

    def _completed(self, sizes: Array | int, sums: Array) -> Array:
        # Rounding can take a sum of squares just below zero.
        return np.where(sizes, sums if self.distance == "bennett" else sums.clip(min=0), np.nan)


def _ranks(profile: Counts) -> Array:
    ranks = np.empty(len(profile), np.int32)
    ranks[profile.ranking()] = np.arange(len(profile))
    return ranks


def _steps(ranks: Array, lengths: Sequence[int]) -> Array:
    """For each rank, the index of the first length that includes it."""
    return np.searchsorted(lengths, np.arange(ranks.max(initial=0) + 1), "right")[ranks]
