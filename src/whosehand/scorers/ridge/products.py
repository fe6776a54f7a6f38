"""Inner products of sparse rows, which take most of the time of a fit."""

from functools import partial
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np
from scipy.sparse import csc_array, vstack

from whosehand.arrays import Array
from whosehand.features.passages import even_bounds
from whosehand.features.vocabulary import Columns
from whosehand.parallel import run_tasks, single_threaded_blas

_DENSE_SHARE = 1 / 12
"""An n-gram in more of the pieces than this is faster to multiply as a dense column."""
_DENSE_COLUMNS, _ROWS = 2048, 450


def sparse(table: Columns, shape: tuple[int, int]) -> Any:
    """As a SciPy array. The table's labels are its columns' places."""
    sizes = np.zeros(shape[1] + 1, np.int32)
    sizes[table.labels + 1] = table.sizes
    return csc_array(
        (table.values, table.rows.astype(np.int32), sizes.cumsum(dtype=np.int32)), shape
    )


def add_products(sums: Array, *tables: Any) -> None:
    """Add the inner products of the tables' rows with those of the first table.

    Only what is on or below the diagonal is complete: see `mirror`.
    """
    pieces = tables[0].shape[0]
    is_dense = np.diff(tables[0].indptr) > pieces * _DENSE_SHARE
    common, bands = np.flatnonzero(is_dense), _bands(len(sums))

    def add(rows: Any) -> None:
        found = run_tasks(partial(_band, rows, pieces), bands[::-1], "Comparing pieces")
        for (start, end), band in zip(bands[::-1], found, strict=True):
            sums[start:end, : band.shape[1]] += band

    with single_threaded_blas:
        add(vstack([table[:, np.flatnonzero(~is_dense)].tocsr() for table in tables], "csr"))
        for start in range(0, len(common), _DENSE_COLUMNS):
            columns = common[start : start + _DENSE_COLUMNS]
            add(vstack([table[:, columns] for table in tables], "csc").toarray())


def mirror(sums: Array) -> None:
    """Fill in what `add_products` leaves out above the diagonal."""
    pieces = sums.shape[1]
    for start, end in _bands(len(sums)):
        if start < pieces:
            sums[:start, start:end] = sums[start : min(end, pieces), :start].T


def _bands(rows: int) -> list[tuple[int, int]]:
    return list(pairwise(even_bounds(rows, ceil(rows / _ROWS))))


def _band(rows: Any, pieces: int, bounds: tuple[int, int]) -> Array:
    start, end = bounds
    with single_threaded_blas:
        product = rows[start:end] @ rows[: min(end, pieces)].T
    band: Array = product if isinstance(product, np.ndarray) else product.toarray()
    return band
