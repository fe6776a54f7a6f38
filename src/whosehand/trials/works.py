"""Known texts as the units that can be held out, and passages of them to try a method on."""

from bisect import bisect
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from whosehand.arrays import Array
from whosehand.features.letters import visible_length
from whosehand.features.passages import evenly
from whosehand.trials.scores import Probes
from whosehand.trials.training import Training

PROBE_LENGTHS = (40, 125, 450, 1600, 6000)
_MOST_PROBES = 200
"""Of each length."""


@dataclass(frozen=True)
class Work:
    text: str
    number: int
    half: int | None = None
    """0 or 1 if this is half of its author's only work."""

    @property
    def block(self) -> int:
        return 2 * self.number + (self.half or 0)

    def followed_by(self, other: Work) -> Work:
        return replace(self, text=f"{self.text} {other.text}")


def works_by_author(training: Training) -> list[list[Work]]:
    """Each work's texts joined. An only work is halved, so that one half can be held out."""
    grouped: list[dict[int, list[str]]] = [{} for _ in training.authors]
    rows = zip(training.texts, training.labels.tolist(), training.works.tolist(), strict=True)
    for text, label, number in rows:
        grouped[label].setdefault(number, []).append(text)
    authors = [[Work(" ".join(texts), number) for number, texts in own.items()] for own in grouped]
    return [works if len(works) > 1 else _halves(works[0]) for works in authors]


def _halves(work: Work) -> list[Work]:
    middle = len(work.text) // 2
    return [Work(work.text[:middle], work.number, 0), Work(work.text[middle:], work.number, 1)]


def typical_length(authors: list[list[Work]]) -> float:
    """Half of the authors have a work this long."""
    return float(np.median([max(len(work.text) for work in works) for works in authors]))


def draw_probes(authors: list[list[Work]], labels: Array) -> tuple[list[str], Probes]:
    """Passages of each length from the authors `labels`, as evenly among them as can be."""
    texts: list[str] = []
    rows: list[tuple[int, int, int, bool, int]] = []
    for level, length in enumerate(PROBE_LENGTHS):
        shortest = 1.4 * PROBE_LENGTHS[level - 1] if level else 1
        if shortest > max(typical_length(authors), 1):
            break  # the few authors with works this long would speak for all
        shift = (level + 0.5) / len(PROBE_LENGTHS)
        share = max(_MOST_PROBES // len(labels), 1)
        for label in labels[:_MOST_PROBES].tolist():
            works = authors[label]
            long_enough = evenly([w for w in works if len(w.text) >= shortest], share, shift)
            firsts = [0, *accumulate(max(len(w.text) // length, 1) for w in long_enough)]
            for place in evenly(range(firsts[-1]), share, shift):
                number = bisect(firsts, place) - 1
                work, start = long_enough[number], (place - firsts[number]) * length
                texts.append(work.text[start : start + length])
                rows.append((label, work.block, level, work.half is not None, len(works)))
    truth, blocks, levels, halved, owned = map(np.array, zip(*rows, strict=True))
    return texts, Probes(
        truth, blocks, levels, np.array(list(map(visible_length, texts))), halved, owned
    )
