"""Cutting known works into pieces to train on, within a budget that bounds the cost."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np

from whosehand.arrays import Array
from whosehand.features.passages import even_bounds, evenly
from whosehand.trials.works import Work

MOST_PIECES = 3000
"""In one regression, whose time grows with the cube of this."""
MOST_AUTHORS = 256
"""In one regression, whose weights take a byte for each author and n-gram."""
_LEAST_ALLOWANCE, _LEAST_OF_A_WORK = 60, 30
_SHORTEST, _LONGEST = 1500, 3000
_FEW_PIECES, _ENOUGH_PIECES = 1200, 1800


@dataclass(frozen=True)
class Pieces:
    """In order of author, and then of work."""

    texts: list[str]
    labels: Array
    works: Array
    blocks: Array
    """What is held out together: a work, or half of an author's only work."""
    primary: Array
    """False for a piece that straddles two others."""


@dataclass(frozen=True)
class Cutting:
    length: int
    overlap: bool
    allowance: int
    """The most pieces of one author."""
    work_allowance: int
    """The most of one work. Ever more of the same book teaches little."""

    @classmethod
    def suited_to(cls, authors: list[list[Work]]) -> Cutting:
        """Short, overlapping pieces learn most from little text. Much text needs neither."""
        sizes = np.array([len(work.text) for works in authors for work in works])
        few = np.maximum(sizes / _SHORTEST, 1).sum() <= _FEW_PIECES
        length = int(np.clip(sizes.sum() / (2 * _FEW_PIECES), _SHORTEST, _LONGEST))
        allowance = max(MOST_PIECES // len(authors), _LEAST_ALLOWANCE)
        return cls(
            length, bool(few), allowance, max(_ENOUGH_PIECES // len(sizes), _LEAST_OF_A_WORK)
        )

    def fitted(self, works: list[Work]) -> list[Work]:
        """An author's works, the short ones bundled if there are more than the allowance."""
        if len(works) <= self.allowance:
            return works
        target = min(sum(len(work.text) for work in works) / self.allowance * 2, self.length)
        bundles = [works[0]]
        for work in works[1:]:
            if len(bundles[-1].text) + len(work.text) <= target:
                bundles[-1] = bundles[-1].followed_by(work)
            else:
                bundles.append(work)
        return bundles

    def spans(self, works: list[Work]) -> list[tuple[Work, int, int, bool]]:
        """An author's pieces, evenly thinned to the allowance."""
        spans = []
        for work in works:
            bounds = even_bounds(len(work.text), round(len(work.text) / self.length))
            own = [(work, start, end, True) for start, end in pairwise(bounds)]
            if self.overlap:
                middles = [(start + end) // 2 for start, end in pairwise(bounds)]
                spans += own + [(work, start, end, False) for start, end in pairwise(middles)]
            else:
                spans += evenly(own, self.work_allowance)
        return spans if self.overlap else evenly(spans, self.allowance)

    def pieces(self, authors: list[list[Work]]) -> Pieces:
        spans = [
            (label, *span) for label, works in enumerate(authors) for span in self.spans(works)
        ]
        labels, works, starts, ends, primary = zip(*spans, strict=True)
        return Pieces(
            [work.text[start:end] for work, start, end in zip(works, starts, ends, strict=True)],
            np.array(labels, np.uint16),
            np.array([work.number for work in works], np.int32),
            np.array([work.block for work in works]),
            np.array(primary),
        )

    def panels(self, authors: list[list[Work]]) -> list[Array]:
        """The authors of each regression, dealt by size so that the panels are alike."""
        sizes = np.array([len(self.spans(works)) for works in authors])
        number = max(ceil(sizes.sum() / MOST_PIECES), ceil(len(authors) / MOST_AUTHORS))
        order = np.argsort(-sizes, kind="stable")
        return [np.sort(order[first::number]) for first in range(number)]
