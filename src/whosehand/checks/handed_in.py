"""What texts that were handed in under different names have in common.

Each text is weighed alone, so no figure shows it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from whosehand.arrays import Array
from whosehand.checks.overlap import Fingerprints, merged
from whosehand.cleaning.sharing import Repeats
from whosehand.cleaning.stretches import Sample
from whosehand.corpus import Corpus, Finding
from whosehand.wording import listed

_NOTABLE = 0.15
_MOST = 2 / 3
"""Of the names. What fewer have is likelier copied than set."""
_ALL = 0.9
"""A text that shares more is the shared text itself, and can be weighed as such."""


def handed_in_findings(asked: Corpus, claims: Sequence[str]) -> Iterator[Finding]:
    """`set_passage` for what most of the names have, such as a prompt; else `shared_text`."""
    sample, names = Sample.of(asked.texts), np.unique(claims, return_inverse=True)[1]
    repeats = Repeats.of(sample, sample.shingles, names, names)
    is_set = repeats.works > max(_MOST * len(set(claims)), 2)
    sizes = np.diff(sample.bounds).clip(min=1)
    shares = repeats.passages(sample, is_set).letters_by_text(sample) / sizes
    if (is_mixed := (shares >= _NOTABLE) & (shares < _ALL)).any():
        ids = tuple(asked.documents[row].id for row in np.flatnonzero(is_mixed).tolist())
        message = (
            "A passage such as a prompt stands under most of the names, and blurs the style of "
            f"{listed(ids, 3)}. So none of these gets 'different'."
        )
        remedy = "Delete it from them, or give --remove '(?s)its first words.*?its last words'."
        yield Finding("set_passage", "warning", message, remedy, ids)
    groups = Fingerprints.of(asked.texts).groups()
    pairs = repeats.passages(sample, (repeats.works > 1) & ~is_set)
    rows, shares = sample.texts_at(pairs.starts), pairs.letters_by_text(sample) / sizes
    linked = np.c_[groups[rows], groups[pairs.sources]][shares[rows] >= _NOTABLE]
    yield from _sets(asked, claims, merged(groups, map(tuple, linked.tolist())))


def _sets(asked: Corpus, claims: Sequence[str], groups: Array) -> Iterator[Finding]:
    members: dict[int, list[int]] = {}
    for row, group in enumerate(groups.tolist()):
        members.setdefault(group, []).append(row)
    for rows in members.values():
        if len({claims[row] for row in rows}) > 1:
            ids = tuple(asked.documents[row].id for row in rows)
            named = [f"{asked.documents[row].id} ({claims[row] or 'unlabelled'})" for row in rows]
            message = f"These texts share passages under different names: {listed(named, 5)}."
            yield Finding("shared_text", "warning", message, "Read them side by side.", ids)
