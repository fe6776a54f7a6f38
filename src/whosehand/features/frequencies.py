"""The table of relative frequencies that Delta and the exploratory methods work on."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from whosehand.arrays import Array, values_of
from whosehand.features.counting import Counts, count, merged
from whosehand.features.spec import NgramSpec
from whosehand.parallel import run_on_texts, run_tasks

_MERGED_AT_ONCE = 16


def count_each(texts: Sequence[str], spec: NgramSpec) -> list[Counts]:
    return list(run_on_texts(partial(count, spec=spec), texts, "Counting"))


def pooled(counted: Sequence[Counts]) -> Counts:
    groups = [
        counted[start : start + _MERGED_AT_ONCE]
        for start in range(0, len(counted), _MERGED_AT_ONCE)
    ]
    return merged(list(run_tasks(merged, groups, "Pooling")))


def most_frequent(counted: Sequence[Counts], L: int) -> Array:
    """The L commonest n-grams of all the texts together, commonest first."""
    together = pooled(counted)
    keys: Array = together.keys[together.ranking()[:L]]
    return keys


def frequency_table(counted: Sequence[Counts], keys: Array) -> Array:
    """Texts in rows, `keys` in columns."""
    table = np.zeros((len(counted), len(keys)))
    for row, counts in zip(table, counted, strict=True):
        row[:] = values_of(keys, counts.keys, counts.frequencies)
    return table
