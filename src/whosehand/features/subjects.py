"""How far an author's works share one subject, as the chapters of a book do."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import ceil

import numpy as np

from whosehand.arrays import Array, count_keys
from whosehand.features.letters import are_unspaced
from whosehand.features.passages import even_bounds, evenly, excerpted
from whosehand.features.tokens import Spelled, flattened
from whosehand.parallel import run_tasks

_WORKS, _CHARACTERS = 8, 3000
_AUTHORS = 25
"""Who are compared at once."""
_ELSEWHERE = 0.02
"""A subject word is in no more than this share of the other authors' works."""
_PRIOR_USES, _SHORTEST = 2, 3


def subject_shares(authors: Sequence[Sequence[str]]) -> Array:
    """For each author, the share of a typical work's subject words that their other works have.

    A subject word is one that the work repeats and the other authors lack, such as a name.
    """
    samples = [[excerpted(work, _CHARACTERS) for work in evenly(own, _WORKS)] for own in authors]
    bounds = even_bounds(len(samples), ceil(len(samples) / _AUTHORS))
    groups = [samples[start:end] for start, end in pairwise(bounds)]
    measure = partial(_shares, are_unspaced([own[0] for own in evenly(samples, _AUTHORS)]))
    return np.concatenate(list(run_tasks(measure, groups, "Comparing subjects")))


def _shares(unspaced: bool, authors: list[list[str]]) -> Array:
    sizes = np.array(list(map(len, authors)))
    text = Spelled.of([flattened(w.lower(), unspaced) for own in authors for w in own], unspaced)
    owners = np.arange(len(authors)).repeat(sizes)
    places = np.arange(len(owners)).repeat(text.lengths(text.starts))
    cells, uses = count_keys(text.tokens.symbols.astype(np.int64) * len(owners) + places)
    words, works = np.divmod(cells, len(owners))
    runs = count_keys(words * len(authors) + owners[works])[1]
    own = runs.repeat(runs)  # how many of its author's works have the word
    elsewhere = np.bincount(words)[words] - own
    is_private = elsewhere <= _ELSEWHERE * (len(owners) - sizes[owners[works]])
    for cell in np.flatnonzero(is_counted := is_private & (uses > 1)).tolist():
        is_counted[cell] = _may_name_a_subject(text.tokens.alphabet[words[cell]], unspaced)
    uses *= is_counted
    recurring = np.bincount(works, uses * (own > 1), len(owners))
    shares = recurring / (np.bincount(works, uses, len(owners)) + _PRIOR_USES)
    return np.array([np.median(part) for part in np.split(shares, sizes.cumsum()[:-1])])


def _may_name_a_subject(token: str, unspaced: bool) -> bool:
    """Punctuation, initials and the ends of contractions are habits."""
    return token[0].isalpha() and (unspaced or len(token) >= _SHORTEST)
