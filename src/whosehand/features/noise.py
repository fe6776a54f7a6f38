"""Authors whose texts are full of spellings that the others lack.

A bad scan, lost spaces, a bouncing key or a second language makes such spellings, each too rare
for a rule to undo. Any text with the same fault would go to that author, so what they alone have
is not counted.
"""

import numpy as np

from whosehand.arrays import Array, count_keys, ranges, run_bounds
from whosehand.features.tokens import Spelled
from whosehand.features.vocabulary import Columns

_DISPROPORTION, _LEAST_USES = 3, 3
_LEAST_USUAL, _LONG_WORDS = 0.0003, 0.95


def noisiness(samples: Spelled) -> Array:
    """For each author's sample, the share of its letter pairs that are rare in the others'.

    As a multiple of the median. Each word counts once, so names and subjects add little.
    """
    authors = len(samples.breaks)
    if not len(samples.starts):
        return np.zeros(authors)
    owners = np.arange(authors).repeat(samples.lengths(samples.starts))
    ordered = np.sort(samples.tokens.symbols.astype(np.int64) << 32 | np.arange(len(owners)))
    tokens = ordered & (1 << 32) - 1
    firsts = tokens[run_bounds(ordered - tokens + owners[tokens])[:-1]]
    starts, sizes = samples.starts[firsts], (samples.ends - samples.starts)[firsts] + 1
    letters, places = samples.characters.symbols, ranges(starts, sizes)
    # Lost spaces make few odd pairs, but long words. All pairs that far in count as one.
    is_far = places - starts.repeat(sizes) > np.quantile(sizes, _LONG_WORDS)
    keys = letters[places - 1].astype(np.int64) << 20 | letters[places]
    keys = np.where(is_far, 0, keys) << 16 | owners[firsts].repeat(sizes)
    pairs = Columns.of_entries(*count_keys(keys.view(np.uint64)))
    odd, everything = (
        np.bincount(pairs.rows, uses, authors)
        for uses in (pairs.values * _are_overused(pairs), pairs.values)
    )
    shares = odd / np.maximum(everything, 1)
    multiples: Array = shares / (np.median(shares) + _LEAST_USUAL)
    return multiples


def without_noise(counted: Columns, labels: Array, noisy: Array) -> Columns:
    """Without the n-grams that the `noisy` authors overuse. `labels` are the rows' authors."""
    if not len(noisy) or not len(counted.labels):
        return counted
    uses = counted.grouped(labels, counted.values)
    totals = uses.sums(uses.values).repeat(uses.sizes)
    is_clear = (uses.values >= _LEAST_USES) | (2 * uses.values >= totals)
    is_noise = _are_overused(uses) & is_clear & np.isin(uses.rows, noisy)
    return counted.selected(np.flatnonzero(uses.sums(is_noise) == 0))


def _are_overused(uses: Columns) -> Array:
    """For each entry of a table with authors in rows."""
    sizes = np.bincount(uses.rows, uses.values)
    others = uses.sums(uses.values).repeat(uses.sizes) - uses.values
    expected = others * (sizes / np.maximum(sizes.sum() - sizes, 1))[uses.rows]
    overused: Array = uses.values > _DISPROPORTION * expected
    return overused
