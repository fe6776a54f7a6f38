"""Distances from an author's profile to passages of their own that the profile never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from whosehand.arrays import Array
from whosehand.distances.profiles import ProfileIndex
from whosehand.features.counting import Counts, count, merged, profile_of
from whosehand.features.letters import visible_length
from whosehand.features.passages import blocks, passage
from whosehand.features.spec import NgramSpec

MOST_PASSAGES = 12
_MOST_PARTS = 12
_BLOCKS = 8
_NEARLY = 0.85
"""A passage of this share of a length is about that long."""


def whole_works(texts: Sequence[str], works: Sequence[int]) -> list[str]:
    by_work: dict[int, list[str]] = {}
    for text, work in zip(texts, works, strict=True):
        by_work.setdefault(work, []).append(text)
    return ["\n".join(chapters) for chapters in by_work.values()]


def grouped(works: Sequence[str], most: int) -> list[str]:
    """Neighbouring works joined, so that at most so many texts remain."""
    groups = np.array_split(np.arange(len(works)), min(len(works), most))
    return ["\n".join(works[work] for work in group.tolist()) for group in groups]


@dataclass(frozen=True)
class OwnTexts:
    """An author's known texts, in parts that can be held out."""

    parts: list[str]
    is_one_work: bool
    sizes: Array

    @classmethod
    def of(cls, texts: Sequence[str], works: Sequence[int]) -> OwnTexts:
        """Each part is one or more whole works, or else a block of the only one."""
        whole = whole_works(texts, works)
        parts = blocks(whole[0], _BLOCKS) if len(whole) == 1 else grouped(whole, _MOST_PARTS)
        return cls(parts, len(whole) == 1, np.array([visible_length(part) for part in parts]))

    def spans(self, length: int) -> list[tuple[int, int]]:
        """Runs of parts that hold `length` characters, or the longest that leave a profile."""
        most = 3 if self.is_one_work else len(self.parts) // 2
        ends = np.append(0, self.sizes.cumsum()).tolist()
        spans = []
        for first in range(len(self.parts)):
            last = first + 1
            while last < min(first + most, len(self.parts)):
                if ends[last] - ends[first] >= _NEARLY * length:
                    break
                last += 1
            spans.append((first, last))
        sizes = [ends[last] - ends[first] for first, last in spans]
        # Two works of unequal length both count, lest one distance alone set a threshold.
        enough = min(_NEARLY * length, _NEARLY * sorted(sizes)[-2])
        return [span for span, size in zip(spans, sizes, strict=True) if size >= enough]

    def passages(self, length: int) -> list[tuple[tuple[int, int], str, int]]:
        """Evenly spread passages, each with the span that it comes from and its length."""
        spans, found = self.spans(length), []
        for first, last in spans:
            text = ("" if self.is_one_work else "\n").join(self.parts[first:last])
            size = int(self.sizes[first:last].sum())
            number = max(min(MOST_PASSAGES // len(spans), size // length), 1)
            found += [
                ((first, last), passage(text, size, length, (at + 0.5) / number), min(size, length))
                for at in range(number)
            ]
        return found


@dataclass
class OwnDistances:
    """Measures held-out passages, counting each part once and each profile once."""

    texts: OwnTexts
    spec: NgramSpec
    sizes: Sequence[int]
    """The values of L, ascending."""
    distance: str
    _counted: list[Counts] = field(default_factory=list)
    _indexes: dict[tuple[int, int], ProfileIndex | None] = field(default_factory=dict)

    def at(self, length: int) -> tuple[Array, int]:
        """Distances with passages in rows and L in columns, and the passages' usual length."""
        rows, lengths = [], []
        for span, text, size in self.texts.passages(length):
            profile, index = profile_of(text, self.spec, self.sizes[-1]), self._without(span)
            if len(profile) and index:
                rows.append(distances_at(index, profile, self.sizes)[:, 0])
                lengths.append(size)
        return np.array(rows).reshape(-1, len(self.sizes)), int(np.median(lengths or [0]))

    def _without(self, span: tuple[int, int]) -> ProfileIndex | None:
        if span not in self._indexes:
            self._counted = self._counted or [count(part, self.spec) for part in self.texts.parts]
            # Neighbouring blocks share a scene and its names, so they are left out too.
            gap = int(self.texts.is_one_work)
            rest = self._counted[: max(span[0] - gap, 0)] + self._counted[span[1] + gap :]
            profile = merged(rest).top(self.sizes[-1])
            self._indexes[span] = (
                ProfileIndex.of([profile], self.distance) if len(profile) else None
            )
        return self._indexes[span]


def distances_at(index: ProfileIndex, profile: Counts, sizes: Sequence[int]) -> Array:
    """A row for each L. Profiles are already cut to the last."""
    if len(sizes) == 1:
        return index.distances([profile])
    return index.distances_by_length(profile, sizes)
