"""The passages and templates that texts have in common, as runs of letters."""

from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array, locate, ranges, run_bounds
from whosehand.cleaning.stretches import SHINGLE, Sample, Stretches

PASSAGE = 80
"""Letters in common that chance and stock phrases do not explain: about twenty words."""
TEMPLATE = 48
"""The same, for words that keep coming back."""
_GAP = 120
"""Letters that may differ within one passage, as where a copy was edited or misread."""
_LETTERS_PER_REPEAT = 10_000
_WORKS_PER_REPEAT = 4
_LONG_SENTENCE = 30
_SOURCES_TRIED = 3

_OWNER_BITS = np.uint64(24)


class Runs(NamedTuple):
    starts: Array
    ends: Array
    sources: Array
    """For each, a text that has it too, or -1."""

    @property
    def sizes(self) -> Array:
        sizes: Array = self.ends - self.starts
        return sizes

    def chosen(self, which: Array) -> Runs:
        return Runs(self.starts[which], self.ends[which], self.sources[which])

    def letters_by_text(self, sample: Sample) -> Array:
        return np.bincount(sample.texts_at(self.starts), self.sizes, len(sample.bounds) - 1)


class Repeats(NamedTuple):
    """The stretches that stand more than once, and for each:"""

    stretches: Stretches
    works: Array
    """How many works have it."""
    is_foreign: Array
    """Whether another author has it."""
    is_habitual: Array
    """Whether it keeps coming back in its own author's texts."""
    other: Array
    """Another text that has it."""

    @classmethod
    def of(cls, sample: Sample, stretches: Stretches, authors: Array, works: Array) -> Repeats:
        """`authors` and `works` number those of each text."""
        places, groups = _repeated(stretches.hashes)
        texts = sample.texts_at(stretches.starts[places])
        writers = authors[texts]
        edges = run_bounds(groups)
        first, last = texts[edges[:-1]][groups], texts[edges[1:] - 1][groups]
        _, pairs, times = np.unique(groups << 24 | writers, return_inverse=True, return_counts=True)
        own_works = _distinct(pairs, works[texts])[pairs]
        letters = np.bincount(authors, np.diff(sample.bounds))
        usual = np.maximum(
            letters / _LETTERS_PER_REPEAT, _distinct(authors, works) / _WORKS_PER_REPEAT
        )
        # Twice may be chance for a few words, and so may three times within one work.
        sizes = (stretches.ends - stretches.starts)[places]
        least = np.where(own_works > 1, 2 + ((sizes != SHINGLE) & (sizes < _LONG_SENTENCE)), 4)
        order = places.argsort()
        return cls(
            stretches.chosen(places[order]),
            _distinct(groups, works[texts])[groups][order],
            (np.diff(edges)[groups] > times[pairs])[order],
            (times[pairs] >= np.maximum(usual[writers], least))[order],
            np.where(texts == first, last, first)[order],
        )

    def passages(self, sample: Sample, which: Array) -> Runs:
        found = runs(sample, self.stretches.chosen(which), PASSAGE, self.other[which])
        return bridged(sample, found)


def runs(sample: Sample, stretches: Stretches, least: int, sources: Array | None = None) -> Runs:
    """Where the stretches cover `least` letters without a break."""
    sources = np.full(len(stretches.starts), -1) if sources is None else sources
    covered = _chained(sample, Runs(stretches.starts, stretches.ends, sources), 0)[0]
    return covered.chosen(covered.sizes >= least)


def bridged(sample: Sample, found: Runs) -> Runs:
    return _chained(sample, found, _GAP)[0]


def passage_prints(sample: Sample) -> Array:
    """Sorted: a hash in the upper 40 bits, and its text below.

    One shingle in each block of its own length is enough to find a passage. It also leaves too
    little overlap to spell a text out from the hashes.
    """
    shingles, firsts = sample.shingles, sample.bounds[:-1].astype(sample.shingles.starts.dtype)
    offsets = firsts.repeat(np.diff(shingles.starts.searchsorted(sample.bounds)))
    kept = run_bounds((shingles.starts - offsets) // SHINGLE + offsets)[:-1]
    prints: Array = shingles.hashes[kept] >> _OWNER_BITS << _OWNER_BITS
    prints |= sample.texts_at(shingles.starts[kept]).astype(np.uint64)
    prints.sort()
    return prints


def copied_runs(sample: Sample, prints: Array) -> Runs:
    """The passages that the sample's texts share with any one of the texts behind `prints`."""
    shingles, hashes = sample.shingles, prints >> _OWNER_BITS
    found = among(shingles.hashes >> _OWNER_BITS, hashes)
    keys = shingles.hashes[found] >> _OWNER_BITS
    first = hashes.searchsorted(keys)
    counts = np.minimum(hashes.searchsorted(keys, "right") - first, _SOURCES_TRIED)
    sources = (prints[ranges(first, counts)] & (1 << _OWNER_BITS) - 1).astype(np.intp)
    order = sources.argsort(kind="stable")
    hits = shingles.chosen(found.repeat(counts)[order])
    chains, parts = _chained(sample, Runs(hits.starts, hits.ends, sources[order]), _GAP, True)
    # The prints miss about a shingle's length of a passage, half at each end.
    chains = chains.chosen((parts * SHINGLE >= PASSAGE - 8) & (chains.sizes >= PASSAGE - 16))
    return chains.chosen(chains.starts.argsort(kind="stable"))


def among(keys: Array, vocabulary: Array) -> Array:
    """The indices of the keys that a sorted vocabulary holds.

    A table of their last bits rules most out, since a search of each would be slow.
    """
    table = np.zeros(1 << (8 * len(vocabulary)).bit_length(), bool)
    mask = np.uint64(len(table) - 1)
    table[(vocabulary & mask).view(np.intp)] = True
    likely = np.flatnonzero(table[(keys & mask).view(np.intp)])
    found: Array = likely[locate(vocabulary, keys[likely])[0]]
    return found


def _repeated(hashes: Array) -> tuple[Array, Array]:
    """The indices of the hashes that occur twice or more, equal ones together, and their groups."""
    bits = np.uint64(len(hashes).bit_length())
    keys = hashes & ~((np.uint64(1) << bits) - np.uint64(1))
    keys |= np.arange(len(hashes), dtype=np.min_scalar_type(len(hashes)))
    keys.sort()
    is_same = np.zeros(len(keys) + 1, bool)
    is_same[1:-1] = keys[1:] ^ keys[:-1] < 1 << bits
    kept = np.flatnonzero(is_same[1:] | is_same[:-1])
    return (keys[kept] & (1 << bits) - 1).astype(np.intp), np.cumsum(~is_same[kept]) - 1


def _distinct(groups: Array, values: Array) -> Array:
    """How many different values each group has."""
    pairs = np.sort(groups << 24 | values)
    return np.bincount(pairs[run_bounds(pairs)[:-1]] >> 24)


def _chained(sample: Sample, parts: Runs, gap: int, by_source: bool = False) -> tuple[Runs, Array]:
    """Neighbours in one text joined, and how many parts each chain has."""
    texts = sample.texts_at(parts.starts)
    is_first = np.ones(len(texts) + 1, bool)
    is_first[1:-1] = (parts.starts[1:] > parts.ends[:-1] + gap) | (texts[1:] != texts[:-1])
    if by_source:
        is_first[1:-1] |= parts.sources[1:] != parts.sources[:-1]
    edges = np.flatnonzero(is_first)
    first, last = edges[:-1], edges[1:] - 1
    chains = Runs(parts.starts[first], parts.ends[last], parts.sources[(first + last) // 2])
    return chains, np.diff(edges)
