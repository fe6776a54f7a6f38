"""Counting the windows of a sequence of symbols, by packing each into an integer and sorting."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from whosehand.arrays import Array, count_keys, run_bounds

KEY_BYTES = 8
_ALL = slice(None)


def packed(data: bytes, width: int, step: int = 1, chosen: Array | slice = _ALL) -> Array:
    """Every `step`th window of `width` bytes as a big-endian integer, which keeps their order."""
    count = max((len(data) - width) // step + 1, 0)
    overlapping = np.ndarray((count,), ">u8", data + bytes(KEY_BYTES), strides=(step,))
    keys = overlapping[chosen].astype(np.uint64)
    keys >>= np.uint64(8 * (KEY_BYTES - width))
    return keys


def count_windows(symbols: Array, n: int, starts: Array | None = None) -> tuple[Array, Array]:
    """The distinct windows as rows in ascending order, and their counts.

    Only windows that begin at `starts` are counted, if it is given.
    """
    if len(symbols) < n or (starts is not None and not len(starts)):
        return np.zeros((0, n), symbols.dtype), np.zeros(0, np.intp)
    size = symbols.itemsize
    big_endian = symbols.dtype.newbyteorder(">")
    data = symbols.astype(big_endian, copy=False).tobytes()
    chosen = slice(len(symbols) - n + 1) if starts is None else starts
    width = n * size
    keys = packed(data, min(width, KEY_BYTES), size, chosen)
    if width <= KEY_BYTES:
        keys, counts = count_keys(keys)
        return keys.astype(">u8").view(big_endian).reshape(len(keys), -1)[:, -n:], counts
    # A wider window is the rank of its beginning, followed by four more bytes at a time.
    for done in range(KEY_BYTES, width, 4):
        ranks = np.unique(keys, return_inverse=True)[1].astype(np.uint64)
        keys = ranks << np.uint64(32) | packed(data[done:], min(width - done, 4), size, chosen)
    order = keys.argsort()
    bounds = run_bounds(keys[order])
    examples = order[bounds[:-1]]
    rows = sliding_window_view(symbols, n)[examples if starts is None else starts[examples]]
    return rows, np.diff(bounds)
