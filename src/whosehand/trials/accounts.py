"""Accounts as pieces of text, in two halves, which show how alike one person's texts are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np

from whosehand.arrays import Array
from whosehand.features.passages import blocks, even_bounds, excerpted

MOST_ACCOUNTS = 12_000
ALL_CHARACTERS, _MOST_CHARACTERS = 30_000_000, 120_000
_MOST_BUNDLES = 25_000
"""In first halves. With the second halves and the cuts, pieces can be numbered in 16 bits."""
_SHORTEST, _LONGEST = 1000, 3000


@dataclass(frozen=True)
class Accounts:
    pieces: list[str]
    halves: Array
    """For each piece: twice its account's number, and one more in the later half."""
    works: Array
    """For each piece, ascending."""
    has_one_work: Array

    @classmethod
    def of(cls, accounts: Sequence[Sequence[str]]) -> Accounts:
        """From each account's flattened works, in their order. Much text is sampled evenly."""
        room = min(ALL_CHARACTERS // len(accounts), _MOST_CHARACTERS) // 2
        pieces, halves, works, work = [], [], [], -1
        for account, own in enumerate(accounts):
            for side, half in enumerate(_halves(own)):
                for bundle in _bundles(half, _MOST_BUNDLES // len(accounts), room):
                    work += not side or len(own) > 1
                    for piece in blocks(bundle, ceil(len(bundle) / _LONGEST)):
                        pieces.append(piece)
                        halves.append(2 * account + side)
                        works.append(work)
        alone = [len(own) == 1 for own in accounts]
        return cls(pieces, np.array(halves), np.array(works), np.array(alone))


def _halves(works: Sequence[str]) -> list[Sequence[str]]:
    """The earlier works and the later, which differ more than a random half would."""
    if len(works) == 1:
        return [[half] for half in blocks(works[0], 2)]
    sizes = np.cumsum([len(work) for work in works])
    middle = int(np.abs(sizes[:-1] - sizes[-1] / 2).argmin()) + 1
    return [works[:middle], works[middle:]]


def _bundles(works: Sequence[str], most: int, room: int) -> Iterator[str]:
    size = sum(map(len, works))
    number = min(len(works), most, ceil(min(size, room) / _SHORTEST))
    for start, end in pairwise(even_bounds(len(works), number)):
        text = " ".join(works[start:end])
        yield excerpted(text, max(room * len(text) // max(size, 1), 100))
