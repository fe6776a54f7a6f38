"""Hashes of sampled stretches of a text, the same however it is wrapped, spaced or punctuated."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from whosehand.arrays import ranges

SHINGLE = 32
"""Letters in a shingle: about seven English words."""
SAMPLING = 32
"""One shingle in this many is kept. Its own letters decide, so copies keep the same ones."""

_BATCH = 1 << 16  # Letters handled at a time: few enough to stay in the processor's cache.
_MIX = np.uint64(0x9E3779B97F4A7C15)
# Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic, then the blocks of punctuation.
_CASED_OR_PUNCTUATED = (
    *((0, 0x700), (0x964, 0x966), (0x1E00, 0x2070)),
    *((0x3000, 0x3020), (0xFF00, 0xFF66)),
)


def skeleton(text: str) -> bytes:
    """One byte for each letter or digit, whatever its case."""
    codes, ascii_codes, ascii_dropped = _codes()
    if text.isascii():
        return text.encode().translate(ascii_codes, ascii_dropped)
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")
    kept = []
    for start in range(0, len(units), _BATCH):
        # No index is out of range: "wrap" only spares NumPy the check.
        coded = codes.take(units[start : start + _BATCH], mode="wrap")
        kept.append(coded.compress(coded != 0).tobytes())
    return b"".join(kept)


@cache
def _codes() -> tuple[NDArray[np.uint8], bytes, bytes]:
    """A scrambled byte for each UTF-16 unit, 0 for those to drop; and the same for ASCII."""
    scrambled = (np.arange(1 << 16, dtype=np.uint32) * 157 % 255 + 1).astype(np.uint8)
    codes = scrambled.copy()
    for start, stop in _CASED_OR_PUNCTUATED:
        characters = list(map(chr, range(start, stop)))
        folded = [ord(character.casefold()[0]) for character in characters]
        codes[start:stop] = scrambled[folded] * [character.isalnum() for character in characters]
    codes[ord("\N{ARABIC TATWEEL}")] = 0
    return codes, codes[:256].tobytes(), bytes(np.flatnonzero(codes[:128] == 0).tolist())


def sampled_shingles(skeletons: list[bytes]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The hashes of the sampled shingles, text after text, and how many each text has."""
    letters = b"".join([*skeletons, bytes(SHINGLE)])
    # Three doublings give a one-byte hash of the eight letters at every position.
    rolling = np.frombuffer(letters, np.uint8)
    for step, factor in ((1, 5), (2, 29), (4, 113)):
        rolling = rolling[:-step] * np.uint8(factor) + rolling[step:]
    starts = np.flatnonzero(rolling < 256 // SAMPLING)

    lengths = np.array([len(letters) for letters in skeletons])
    ends = lengths.cumsum()
    first = starts.searchsorted(ends - lengths)
    counts = np.maximum(starts.searchsorted(ends - SHINGLE, "right") - first, 0)
    inside = starts[ranges(first, counts)]

    windows = np.ndarray(len(letters) - SHINGLE + 1, f"V{SHINGLE}", letters, strides=(1,))
    hashes = np.zeros(len(inside), np.uint64)
    for word in windows[inside].view("<u8").reshape(-1, SHINGLE // 8).T:
        hashes ^= word
        hashes *= _MIX
        hashes ^= hashes >> np.uint64(32)
    return hashes, counts
