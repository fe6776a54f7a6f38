"""Inner products of sparse rows, which take most of the time of a fit."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np
from scipy.sparse import csc_array, hstack

from whosehand.arrays import Array
from whosehand.blas import single_threaded_blas
from whosehand.features.passages import even_bounds
from whosehand.features.vocabulary import Columns
from whosehand.parallel import run_tasks

_DENSE_SHARE = 1 / 16
"""A column or row that is fuller than this is faster to multiply as a dense one."""
_DENSE_COLUMNS, _ROWS = 2048, 450


def sparse(table: Columns, shape: tuple[int, int]) -> Any:
    """As a SciPy array. The table's labels are its columns' places."""
    sizes = np.zeros(shape[1] + 1, np.int32)
    sizes[table.labels + 1] = table.sizes
    return csc_array(
        (table.values, table.rows.astype(np.int32), sizes.cumsum(dtype=np.int32)), shape
    )


def add_products(sums: Array, known: Sequence[Any], probes: Sequence[Any] = ()) -> None:
    """Add the inner products of the `known` rows, and below them the probes', with the known rows.

    Each is several tables side by side. Only what is on or below the diagonal is complete: see
    `mirror`.
    """
    tables = [hstack(side, "csc") for side in (known, probes) if side]
    is_dense = np.diff(tables[0].indptr) > sums.shape[1] * _DENSE_SHARE
    rare, common = np.flatnonzero(~is_dense), np.flatnonzero(is_dense)

    def add(parts: list[Any]) -> None:
        # The widest first, so that the last to finish are short.
        bands = [(side, *ends) for side, t in enumerate(parts) for ends in _bands(t.shape[0])][::-1]
        firsts = np.cumsum([0, *(part.shape[0] for part in parts)])
        found = run_tasks(partial(_band, parts), bands, "Comparing pieces")
        for (side, start, end), band in zip(bands, found, strict=True):
            sums[firsts[side] :][start:end, : band.shape[1]] += band

    with single_threaded_blas:
        add([table[:, rare] for table in tables])
        # The first probes are short, and so lack even most of the common n-grams.
        sizes = np.bincount(tables[1][:, common].indices if probes else [0])
        short = np.count_nonzero(np.maximum.accumulate(sizes) < len(common) * _DENSE_SHARE)
        for start in range(0, len(common), _DENSE_COLUMNS):
            own, *others = (table[:, common[start : start + _DENSE_COLUMNS]] for table in tables)
            parts = [part for t in others for part in (t[:short].tocsr(), t[short:].toarray())]
            add([own.toarray(), *parts])


def mirror(sums: Array) -> None:
    """Fill in what `add_products` leaves out above the diagonal."""
    for start, end in _bands(sums.shape[1]):
        sums[:start, start:end] = sums[start:end, :start].T


def _bands(rows: int) -> list[tuple[int, int]]:
    return list(pairwise(even_bounds(rows, ceil(rows / _ROWS))))


def _band(tables: list[Any], band: tuple[int, int, int]) -> Array:
    side, start, end = band
    rows, columns = tables[side][start:end], tables[0] if side else tables[0][:end]
    if not isinstance(columns, np.ndarray):
        return np.asarray((rows.tocsr() @ columns.T).toarray())
    with single_threaded_blas:
        if side:
            return np.asarray(rows @ columns.T)
        # NumPy does half the work for a table times itself.
        return np.hstack([rows @ columns[:start].T, rows @ rows.T])
