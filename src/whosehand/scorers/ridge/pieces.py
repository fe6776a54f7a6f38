"""Cutting all the known text into pieces, and gathering them so that the cost stays linear."""

from dataclasses import dataclass, replace
from itertools import count, pairwise
from math import ceil

import numpy as np

from whosehand.arrays import Array
from whosehand.features.passages import blocks, even_bounds
from whosehand.trials.training import Training
from whosehand.trials.works import Work

MOST_BAGS = 3000
"""In one regression, whose time grows with the cube of this."""
MOST_AUTHORS = 256
"""In one regression, whose weights take a byte for each author and n-gram."""
ENOUGH_BAGS, _BAGS_A_WORK = 1500, 1.02
_LEAST_BAGS, _LEAST_ALLOWANCE = 12, 60
"""For each author: bags before pieces share one, and works before they are bundled."""
_LENGTH = 1500
"""Of a piece."""
_ROUND_CHARACTERS, _ROUND_PIECES = 8_000_000, 30_000


@dataclass(frozen=True)
class Pieces:
    """Neighbouring pieces of a work make a bag, which is one row of the regression."""

    texts: list[str]
    bags: Array
    """For each piece, ascending."""
    rounds: list[slice]
    """The pieces that are counted at once. Each round is an even sample, in order of author."""
    labels: Array
    """For each bag, as are `works` and `blocks`."""
    works: Array
    blocks: Array
    """What is held out together: a work, or half of an author's only work."""


def _pieces_in(work: Work) -> int:
    return max(round(len(work.text) / _LENGTH), 1)


def _allowance(authors: int) -> int:
    return max(MOST_BAGS // authors, _LEAST_ALLOWANCE)


def bundled(training: Training) -> Training:
    """Where an author has more works than a regression can take, neighbours count as one."""
    allowance, works = _allowance(len(training.authors)), training.works.copy()
    lengths = np.array(list(map(len, training.texts)))
    order = training.labels.argsort(kind="stable")
    for own in np.split(order, np.bincount(training.labels).cumsum()[:-1]):
        numbers, places = np.unique(works[own], return_inverse=True)
        if len(numbers) > allowance:
            sizes = np.bincount(places, lengths[own] + 1)
            length = sizes.sum() / allowance
            bundles = (sizes.cumsum() - sizes) // max(length, min(2 * length, _LENGTH))
            works[own] = numbers[bundles.searchsorted(bundles)][places]
    return replace(training, works=works)


@dataclass(frozen=True)
class Cutting:
    bag: int
    """The most pieces in a bag."""

    @classmethod
    def suited_to(cls, authors: list[list[Work]]) -> Cutting:
        """The smallest bags that are few enough. Each work needs one of its own."""
        pieces = np.array([_pieces_in(work) for works in authors for work in works])
        enough = max(ENOUGH_BAGS, _LEAST_BAGS * len(authors), _BAGS_A_WORK * len(pieces))
        return cls(next(bag for bag in count(1) if np.ceil(pieces / bag).sum() <= enough))

    def bags(self, work: Work) -> list[range]:
        """The numbers of the pieces in each."""
        pieces = _pieces_in(work)
        return [range(*ends) for ends in pairwise(even_bounds(pieces, ceil(pieces / self.bag)))]

    def pieces(self, authors: list[list[Work]]) -> Pieces:
        bags = [
            (label, work, texts[bag.start : bag.stop])
            for label, works in enumerate(authors)
            for work in works
            for own in [self.bags(work)]
            for texts in [blocks(work.text, own[-1].stop)]
            for bag in own
        ]
        size = sum(len(work.text) for works in authors for work in works)
        number = ceil(max(size / _ROUND_CHARACTERS, sum(len(b[2]) for b in bags) / _ROUND_PIECES))
        rounds = [bags[first::number] for first in range(min(number, len(bags)))]
        ends = np.cumsum([0, *(sum(len(texts) for *_, texts in own) for own in rounds)]).tolist()
        labels, works, texts = zip(*(bag for own in rounds for bag in own), strict=True)
        return Pieces(
            [text for own in texts for text in own],
            np.arange(len(texts), dtype=np.uint16).repeat(list(map(len, texts))),
            [slice(*pair) for pair in pairwise(ends)],
            np.array(labels, np.uint16),
            np.array([work.number for work in works], np.int32),
            np.array([work.block for work in works]),
        )

    def panels(self, authors: list[list[Work]]) -> list[Array]:
        """The authors of each regression, dealt by size so that the panels are alike."""
        sizes = np.array([sum(len(self.bags(work)) for work in works) for works in authors])
        number = max(ceil(sizes.sum() / MOST_BAGS), ceil(len(authors) / MOST_AUTHORS))
        number = min(number, max(len(authors) // 2, 1))
        order = np.argsort(-sizes, kind="stable")
        return [np.sort(order[first::number]) for first in range(number)]
