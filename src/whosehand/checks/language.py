"""Whether a text is running prose in the known texts' language, with no list of languages.

A text in another language can still resemble one candidate more than the others, say the one who
once quoted it, and no trial on known texts would warn of that.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.checks.shingles import skeleton

_SLICE, _SLICES = 300, 4
_MOST_KNOWN_SLICES = 1200
_HASH_BITS = 18
_LEAST_LETTERS = 60
_JUDGED = 100
"""A shorter text is too short, whatever it is made of."""
_LEAST_KNOWN_SLICES = 4
_FAMILIAR = 0.7
"""Of the usual coverage. Another genre keeps about 0.85 of it, and a related language 0.6."""
_VARIED = 0.3
"""The least share of a sample's trigrams that are distinct. Prose has over 0.5."""
_BATCH = 128


@dataclass(frozen=True, eq=False)
class Language:
    trigrams: Array
    """Hashes of the commonest letter trigrams, which cover half of the known texts."""
    floor: float
    """A text that they cover less of is in another language. Zero if there is no telling."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> Language:
        chosen = texts[:: len(texts) // _MOST_KNOWN_SLICES + 1]
        each = _MOST_KNOWN_SLICES // max(len(chosen), 1)
        # Half of the texts choose the trigrams, and the others show what coverage to expect.
        choosing, showing = (
            [
                letters
                for text in half
                for letters in map(skeleton, _slices(text, each))
                if len(letters) >= _LEAST_LETTERS
            ]
            for half in (chosen[::2], chosen[1::2])
        )
        if min(len(choosing), len(showing)) < _LEAST_KNOWN_SLICES:
            return cls(np.zeros(0, np.uint32), 0.0)
        hashes, real = _trigrams(choosing)
        distinct, counts = np.unique(hashes[real], return_counts=True)
        order = np.argsort(-counts, kind="stable")
        order = order[: counts[order].cumsum().searchsorted(counts.sum() / 2) + 1]
        common = distinct[order[counts[order] > 1]]
        coverage = _coverage(common, *_trigrams(showing))
        # The known texts may themselves vary widely, or be in several languages.
        usual = np.median(coverage)
        # A few texts show little of the variety within their language.
        familiar = _FAMILIAR * len(chosen) / (len(chosen) + 1)
        return cls(common, float(max(min(familiar * usual, usual - 2.5 * coverage.std()), 0)))

    def oddities(self, texts: Sequence[str]) -> list[str | None]:
        """For each text, words for what sets it apart from prose in this language, if anything."""
        found: list[str | None] = []
        for start in range(0, len(texts), _BATCH):
            samples = ["".join(_slices(text, _SLICES)) for text in texts[start : start + _BATCH]]
            hashes, real = _trigrams([skeleton(sample) for sample in samples])
            sizes = real.sum(axis=1)
            chance = np.sqrt(self.floor / np.maximum(sizes, 1))
            foreign = _coverage(self.trigrams, hashes, real) + chance < self.floor
            hashes *= real
            hashes.sort(axis=1)
            monotonous = (hashes[:, 1:] != hashes[:, :-1]).sum(axis=1) < _VARIED * sizes
            for sample, size, alien, repeated in zip(
                samples, sizes, foreign, monotonous, strict=True
            ):
                is_lettered = size >= max(_LEAST_LETTERS, len(sample) / 3)  # quicker to tell
                visible = 0 if is_lettered else len("".join(sample.split()))
                if visible >= _JUDGED and size < max(_LEAST_LETTERS, visible / 3):
                    found.append("has hardly any letters")
                elif size < _LEAST_LETTERS:
                    found.append(None)
                elif repeated:
                    found.append("repeats the same few words")
                else:
                    found.append("does not read like the known texts' language" if alien else None)
        return found


def _slices(text: str, most: int) -> list[str]:
    """Evenly spaced, and not overlapping."""
    number = max(min(most, len(text) // _SLICE), 1)
    return [text[(start := len(text) * i // number) : start + _SLICE] for i in range(number)]


def _trigrams(samples: list[bytes]) -> tuple[Array, Array]:
    """A row of hashes for each sample, and which of them lie within it."""
    sizes = np.array([len(sample) for sample in samples])
    width = max(int(sizes.max()), 4)
    letters = np.array(samples, f"S{width}").view(np.uint8).reshape(-1, width).astype(np.uint32)
    packed = letters[:, :-2] << 16 | letters[:, 1:-1] << 8 | letters[:, 2:]
    packed *= np.uint32(0x9E3779B1)
    return packed >> (32 - _HASH_BITS), np.arange(2, width) < sizes[:, None]


def _coverage(common: Array, hashes: Array, real: Array) -> Array:
    table = np.zeros(1 << _HASH_BITS, bool)
    table[common] = True
    shares: Array = (table.take(hashes) & real).sum(axis=1) / np.maximum(real.sum(axis=1), 1)
    return shares
