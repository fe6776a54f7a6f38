"""Duplicates, near-duplicates and excerpts, found from fingerprints in linear time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from whosehand.arrays import first_linked, ranges, run_bounds
from whosehand.checks.shingles import sampled_shingles, skeleton
from whosehand.errors import InputError
from whosehand.parallel import batches, run_tasks

Indices = NDArray[np.intp]

LARGE_PART = 0.4
"""The share of the shorter text's shingles that makes two texts near-duplicates."""
_NEARLY_ALL = 0.8
# Counts of sampled shingles, each of which stands for about 40 characters of English.
_SENTENCES, _PARAGRAPH, _PAGE = 4, 8, 48
_CROWD = 12
"""A shingle in more texts than this is boilerplate, and is paired with no more of them."""

_OWNER_BITS = np.uint64(24)
_OWNER = np.uint64((1 << 24) - 1)


@dataclass(frozen=True, eq=False)
class Fingerprints:
    """What is needed to recognise texts, without the texts."""

    prints: NDArray[np.uint64]
    """Sorted and distinct: a shingle's hash in the upper 40 bits, its text's index below."""
    digests: NDArray[np.uint64]
    """For each text, a hash of all its letters; 0 if it has none."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> Fingerprints:
        if len(texts) > _OWNER:
            raise InputError(f"{len(texts):,} texts are too many: the limit is {_OWNER:,}.")
        prints, digests, done = [np.zeros(0, np.uint64)], [np.zeros(0, np.uint64)], 0
        for own, own_digests in run_tasks(_fingerprinted, batches(texts), "Fingerprinting"):
            prints.append(own + np.uint64(done))
            digests.append(own_digests)
            done += len(own_digests)
        joined = np.concatenate(prints)
        joined.sort()
        return cls(joined[run_bounds(joined)[:-1]], np.concatenate(digests))

    def __len__(self) -> int:
        return len(self.digests)

    @cached_property
    def originals(self) -> Indices:
        """For each text, the first text with the very same letters."""
        _, first, inverse = np.unique(self.digests, return_index=True, return_inverse=True)
        return np.where(self.digests == 0, np.arange(len(self)), first[inverse])

    def groups(self) -> Indices:
        """A number for each text, from 0 in order of appearance. Near-duplicates share one."""
        return self._groups

    @cached_property
    def _groups(self) -> Indices:
        index = self._index
        # Equal hashes are neighbours, so each lag pairs a print with one more of its owners.
        found = []
        left = np.flatnonzero(index.hashes[1:] == index.hashes[:-1])
        for lag in range(1, _CROWD):
            left = left[left + lag < len(index.hashes)]
            left = left[index.hashes[left] == index.hashes[left + lag]]
            found.append(_tally(index.owners[left], index.owners[left + lag], index.rare[left]))
        one, two, rare, shared = _summed(found)
        sizes, rare_sizes = index.sizes, index.rare_sizes
        alike = _alike(
            rare, np.minimum(rare_sizes[one], rare_sizes[two]), np.minimum(sizes[one], sizes[two])
        )
        alike |= _covers(shared, np.maximum(sizes[one], sizes[two]))
        return merged(self.originals, zip(one[alike].tolist(), two[alike].tolist(), strict=True))

    def copies(self, other: Fingerprints) -> list[tuple[int, int, float]]:
        """(index in `other`, index here, share of the shorter) for texts that overlap.

        These are copies, excerpts, containers, and texts with a page or more in common.
        """
        index = self._index
        hashes, owners = other.prints >> _OWNER_BITS, (other.prints & _OWNER).view(np.int64)
        all_sizes = np.bincount(owners, minlength=len(other))
        first = index.hashes.searchsorted(hashes)
        inside = first[: first.searchsorted(len(index.hashes))]
        hits = np.flatnonzero(index.hashes[inside] == hashes[: len(inside)])
        first, owners = first[hits], owners[hits]
        counts = index.hashes.searchsorted(hashes[hits], "right") - first
        taken = np.minimum(counts, _CROWD)
        matches = ranges(first, taken)
        there, here, rare, shared = _summed(
            [_tally(owners.repeat(taken), index.owners[matches], index.rare[matches])]
        )
        sizes = all_sizes[there]
        rare_sizes = sizes - np.bincount(owners[counts > _CROWD], minlength=len(other))[there]
        smaller = np.minimum(sizes, index.sizes[here])
        alike = _alike(rare, np.minimum(rare_sizes, index.rare_sizes[here]), smaller)
        alike |= _covers(shared, sizes) | (rare >= _PAGE)
        pairs = zip(there[alike].tolist(), here[alike].tolist(), strict=True)
        shares = dict(zip(pairs, (shared / smaller)[alike].tolist(), strict=True))

        twins: dict[int, list[int]] = {}
        for text, digest in enumerate(self.digests.tolist()):
            twins.setdefault(digest, []).append(text)
        for text, digest in enumerate(other.digests.tolist()):
            if digest and digest in twins:
                shares[text, twins[digest][0]] = 1.0
        return sorted(
            (text, twin, share)
            for (text, original), share in shares.items()
            for twin in twins[int(self.digests[original])][:_CROWD]
        )

    @cached_property
    def _index(self) -> _Index:
        # Exact copies are left out, lest a text that is there many times pass for boilerplate.
        prints, is_original = self.prints, self.originals == np.arange(len(self))
        owners = (prints & _OWNER).view(np.int64)
        if not is_original.all():
            kept = is_original[owners]
            prints, owners = prints[kept], owners[kept]
        hashes = prints >> _OWNER_BITS
        rare = np.ones(len(hashes), bool)
        crowded = np.flatnonzero(hashes[_CROWD:] == hashes[:-_CROWD])
        for lag in range(_CROWD + 1):
            rare[crowded + lag] = False
        sizes = np.bincount(owners, minlength=len(self))
        rare_sizes = sizes - np.bincount(owners[~rare], minlength=len(self))
        return _Index(hashes, owners, rare, sizes, rare_sizes)


@dataclass(frozen=True)
class _Index:
    """The hash, owner and rarity of each print, and how many prints each text has."""

    hashes: NDArray[np.uint64]
    owners: Indices
    rare: NDArray[np.bool_]
    sizes: Indices
    rare_sizes: Indices


def merged(labels: Indices, pairs: Iterable[tuple[int, int]]) -> Indices:
    """Group numbers, once each pair of labels is one. A label is its group's first index."""
    roots = np.array(first_linked(len(labels), pairs), np.intp)[labels]
    return np.unique(roots, return_inverse=True)[1]


def _alike(rare: Indices, rare_size: Indices, size: Indices) -> NDArray[np.bool_]:
    """The less two texts share, the larger the part of the shorter that it must be."""
    large_part = (rare >= _PARAGRAPH) & (rare >= LARGE_PART * rare_size)
    return large_part | ((rare >= _SENTENCES) & (rare >= _NEARLY_ALL * size))


def _covers(shared: Indices, size: Indices) -> NDArray[np.bool_]:
    """What many texts share counts only where there is hardly anything else."""
    return (shared >= _PARAGRAPH) & (shared >= _NEARLY_ALL * size)


def _fingerprinted(texts: Sequence[str]) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    skeletons = list(map(skeleton, texts))
    hashes, counts = sampled_shingles(skeletons)
    owners = np.arange(len(texts), dtype=np.uint64).repeat(counts)
    return hashes & ~_OWNER | owners, _digests(skeletons, hashes, counts)


def _digests(
    skeletons: list[bytes], hashes: NDArray[np.uint64], counts: Indices
) -> NDArray[np.uint64]:
    # For a long text, its length and the sum of its shingles are digest enough.
    sums = np.concatenate([np.zeros(1, np.uint64), hashes.cumsum()])
    ends = counts.cumsum()
    digests: NDArray[np.uint64] = sums[ends] - sums[ends - counts]
    digests += np.array([len(letters) for letters in skeletons], np.uint64)
    for text in np.flatnonzero(counts < 2 * _PARAGRAPH).tolist():
        if skeletons[text]:
            digests[text] = int.from_bytes(blake2b(skeletons[text], digest_size=8).digest())
    return digests


def _tally(one: Indices, two: Indices, rare: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """Each distinct (one, two, rare), packed into a number, and how often it occurs."""
    return np.unique(one << 25 | two << 1 | rare, return_counts=True)


def _summed(tallies: list[tuple[Indices, Indices]]) -> tuple[Indices, Indices, Indices, Indices]:
    """For each pair of texts: the two, the rare prints that they share, and all that they share."""
    keys, counts = map(np.concatenate, zip(*tallies, strict=True))
    pairs, inverse = np.unique(keys >> 1, return_inverse=True)
    rare = np.bincount(inverse, counts * (keys & 1)).astype(np.intp)
    return pairs >> 24, pairs & int(_OWNER), rare, np.bincount(inverse, counts).astype(np.intp)
