"""Dropping the fixed words with which an author's texts open or close.

A footer or a letterhead would tell their texts apart perfectly, and so frame them for any
stranger's text that has it too.
"""

from collections.abc import Sequence

import numpy as np

from whosehand.arrays import Array, count_keys, locate, ranges
from whosehand.features.spelling import code_points
from whosehand.features.windows import KEY_BYTES, packed

_EDGE = 1000
"""Characters at each end of a text."""
_LENGTH = 3 * KEY_BYTES
_SHARE = 0.25
"""Of an author's works. A formula is also in two at least."""
_MIX = np.uint64(0x9E3779B97F4A7C15)


def without_formulae(texts: Sequence[str], works: Sequence[int]) -> list[str]:
    """One author's texts, less each stretch near an end that many of their works share."""
    least = max(round(_SHARE * len(set(works))), 2)
    halves = [min(_EDGE, len(text) // 2) for text in texts]
    edges = [part for t, h in zip(texts, halves, strict=True) for part in (t[:h], t[len(t) - h :])]
    sizes = np.repeat(halves, 2)
    fixed = _recurring("".join(edges), sizes, np.repeat(works, 2), least)
    if not fixed.any():
        return list(texts)
    kept = [
        "".join(np.array(list(edge))[~own]) if own.any() else edge
        for edge, own in zip(edges, np.split(fixed, sizes.cumsum()[:-1]), strict=True)
    ]
    # A text that is nothing but formula stays: it is a copy, and all there is to go on.
    return [
        rest
        if len((rest := head + text[half : len(text) - half] + tail).strip()) >= _LENGTH
        else text
        for text, half, head, tail in zip(texts, halves, kept[::2], kept[1::2], strict=True)
    ]


def _recurring(joined: str, sizes: Array, works: Array, least: int) -> Array:
    """For each character, whether it is in a stretch that `least` works have."""
    words = packed(code_points(joined).astype(np.uint8).tobytes() + bytes(_LENGTH), KEY_BYTES)
    keys = np.zeros(len(joined), np.uint64)
    for offset in range(0, _LENGTH, KEY_BYTES):
        keys ^= words[offset : offset + len(keys)]
        keys *= _MIX
        keys ^= keys >> np.uint64(32)
    ordered = np.sort(keys)
    frequent = np.unique(ordered[least - 1 :][ordered[least - 1 :] == ordered[: 1 - least]])
    starts, which = locate(frequent, keys)
    owners = works[sizes.cumsum().searchsorted(starts, "right")]
    pairs, _ = count_keys(which.astype(np.int64) << 32 | owners)
    starts = starts[np.bincount(pairs >> 32, minlength=len(frequent))[which] >= least]
    fixed = np.zeros(len(joined) + _LENGTH, bool)
    fixed[ranges(starts, np.full(len(starts), _LENGTH))] = True
    return fixed[: len(joined)]
