"""From the scores along one text to its changes of hand, and a verdict for each section."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from whosehand.arrays import Array, run_bounds
from whosehand.corpus import Division, Document
from whosehand.decisions.changes import BLOCKS_A_WINDOW, RULE, Change, Rule, changes, gains
from whosehand.decisions.shifts import Likeness
from whosehand.decisions.windows import between_words, tiles
from whosehand.results.rolling import ChangePoint, Span

Bounds = Sequence[tuple[int, int]]

_MOST_BLOCKS = 2000
_PIECES_A_BLOCK, _SHORTEST_PIECE = 8, 100
_WIDE = 2
"""In windows. A wider interval becomes a section of its own."""
_QUOTED, _PASSAGE = 40, 300
_CLEAR_FALL = 3
"""Standard errors. A smaller fall does not show which side is the stranger's."""
_SOME_CHANCE = 0.03
_FALLEN = "It is far less like {} than the text beside it."
_LEVEL = "Its words differ from those beside it, as another work's would, but both are as like {}."


class Judge(Protocol):
    """A fitted model, and one text for it to read."""

    @property
    def authors(self) -> list[str]: ...

    def part(self, start: int, end: int) -> Document:
        """With the writer's own words."""

    def scores(self, bounds: Bounds) -> Array:
        """The `authors` and then any other writers. NaN where little is the writer's own."""

    def copies(self, bounds: Bounds) -> Array:
        """For each stretch, a number for the passage of a known text that it is in, or else 0."""

    def spans(self, bounds: Bounds) -> list[Span]: ...


class Blocks(NamedTuple):
    """The stretches of a text that could be scored. Unlike windows, they do not overlap."""

    bounds: Array
    scores: Array
    likeness: Likeness
    size: int

    @classmethod
    def of(cls, text: str, judge: Judge, window: int) -> Blocks:
        size = max(window // BLOCKS_A_WINDOW, len(text) // _MOST_BLOCKS)
        scores = judge.scores(bounds := tiles(text, 0, len(text), size))
        scored: Array = ~np.isnan(scores.sum(axis=1))
        scored[scored] = ~_are_samples(
            scores[scored, : len(judge.authors)], judge.copies(bounds)[scored]
        )
        kept = np.array(bounds)[scored]
        likeness = Likeness([judge.part(*own).text for own in kept.tolist()])
        return cls(kept, scores[scored], likeness, size)

    def interval(self, change: Change) -> tuple[int, int]:
        """A join may lie within the block on either side of a cut."""
        return int(self.bounds[change.earliest - 1, 0]), int(self.bounds[change.latest, 1])

    def within(self, span: Span) -> Array:
        middles = self.bounds.mean(axis=1)
        rows: Array = self.scores[(span.start <= middles) & (middles < span.end)]
        return rows


def _are_samples(scores: Array, copies: Array) -> Array:
    """Which blocks are copies of known texts, and by the same hand as the text beside them.

    They would outshine that text, and seem a change from it. Other long copies are changes.
    """
    own, samples = np.flatnonzero(copies == 0), np.zeros(len(copies), bool)
    reach = _WIDE * BLOCKS_A_WINDOW
    for start, end in pairwise(run_bounds(copies).tolist()):
        if copies[start] and len(own):
            beside = own[own < start][-reach:], own[own >= end][:reach]
            leaders = [scores[rows].mean(axis=0).argmax() for rows in beside if len(rows)]
            is_short = end - start < BLOCKS_A_WINDOW
            samples[start:end] = is_short or scores[start:end].mean(axis=0).argmax() in leaders
    return samples


class _Cut(NamedTuple):
    position: int
    earliest: int
    latest: int
    fall: float


@dataclass(frozen=True)
class Course:
    text: str
    judge: Judge
    window: int
    scenes: Sequence[Division] = ()
    rule: Rule = RULE

    def divided(self) -> tuple[list[ChangePoint], list[Span]]:
        blocks = Blocks.of(self.text, self.judge, self.window)
        found = changes(blocks.scores, blocks.likeness, len(self.judge.authors), self.rule)
        cuts = [self._cut(blocks, change) for change in found]
        while True:
            sides = self.judge.spans(self._between(cuts))
            # In a text by none of the candidates, the lead passes among them for no reason.
            pairs = zip(cuts, pairwise(sides), strict=True)
            kept = [cut for cut, (before, after) in pairs if before.leader or after.leader]
            if kept == cuts:
                break
            cuts = kept
        doubts = self._doubts(blocks, cuts, sides)
        sides = [self._checked(blocks, side, doubts.get(at)) for at, side in enumerate(sides)]
        hands = [None if doubts.get(at) == _FALLEN else _hand(s) for at, s in enumerate(sides)]
        points = list(map(self._point, cuts, pairwise(sides), pairwise(hands), strict=True))
        gaps = [(a.end, b.start) for a, b in pairwise(sides) if a.end < b.start]
        doubtful = (
            _unnamed(s, "The change may lie anywhere in it.") for s in self.judge.spans(gaps)
        )
        return points, sorted([*sides, *doubtful], key=lambda section: section.start)

    def _cut(self, blocks: Blocks, change: Change) -> _Cut:
        """Shorter pieces of the blocks beside the cut place it more closely."""
        earliest, latest = blocks.interval(change)
        start, end = int(blocks.bounds[change.place - 1, 0]), int(blocks.bounds[change.place, 1])
        size = max((end - start) // (2 * _PIECES_A_BLOCK), _SHORTEST_PIECE)
        wider = max(start - blocks.size, 0), min(end + blocks.size, len(self.text))
        pieces = np.array(tiles(self.text, *wider, size))
        scores = self.judge.scores(pieces.tolist())
        series = (scores - scores.mean(axis=1, keepdims=True)) @ change.direction
        places, series = pieces[~np.isnan(series), 0][1:], series[~np.isnan(series)]
        position = int(blocks.bounds[change.place, 0])
        if (allowed := (start < places) & (places < end)).any():
            position = int(places[allowed][gains(series)[allowed].argmax()])
        # Hands change between scenes or lines more often than within them.
        reach = range(max(position - size, start + 1), min(position + size, end))
        scenes = [scene.start for scene in self.scenes if start < scene.start < end]
        lines = [place for place in reach if self.text[place - 1] == "\n" != self.text[place]]
        position = min(scenes or lines or [position], key=lambda place: abs(place - position))
        return _Cut(position, earliest, latest, change.strength)

    def _between(self, cuts: Sequence[_Cut]) -> Bounds:
        """The sides, less the wide intervals. Some of each side is always left."""
        places = pairwise([0, *(cut.position for cut in cuts), len(self.text)])
        middles = [(start + end) // 2 for start, end in places]
        middles[0], middles[-1] = 0, len(self.text)
        edges, least = [0], self.window // BLOCKS_A_WINDOW
        for cut, (before, after) in zip(cuts, pairwise(middles), strict=True):
            if cut.latest - cut.earliest > _WIDE * self.window:
                edges.append(max(cut.earliest, before + least))
                edges.append(min(cut.latest, after - least))
            else:
                edges += [cut.position] * 2
        return list(zip(edges[::2], [*edges[1::2], len(self.text)], strict=True))

    def _doubts(
        self, blocks: Blocks, cuts: Sequence[_Cut], sides: Sequence[Span]
    ) -> dict[int, str]:
        """Of two sides that are nearest one author, the worse is in doubt, or else both are."""

        def lead(side: Span) -> float:
            rows = blocks.within(side)
            own = rows[:, self.judge.authors.index(side.best or "")] - rows.mean(axis=1)
            return float(own.sum() / max(len(own), 1))

        doubts = {}
        for at, (cut, (before, after)) in enumerate(zip(cuts, pairwise(sides), strict=True)):
            if before.best and before.best == after.best:
                if cut.fall >= _CLEAR_FALL:
                    doubts[at + (lead(before) > lead(after))] = _FALLEN
                else:
                    doubts = {at: _LEVEL, at + 1: _LEVEL} | doubts
        return doubts

    def _checked(self, blocks: Blocks, side: Span, doubt: str | None) -> Span:
        """A long stretch can get a confident answer that its parts do not bear out."""
        if side.verdict == "none_of_these":
            # Two candidates cancel out in a section that mixes them, and a work on a new subject
            # can fall short of its author's lead throughout. Neither shows in single windows.
            parts = self.judge.spans(tiles(self.text, side.start, side.end, self.window))
            judged = [part.verdict for part in parts if part.outsider_probability is not None]
            if 2 * judged.count("none_of_these") < len(judged):
                return _unnamed(side, "The candidates are ruled out in less than half of it.")
        if side.author is None:
            return side
        if doubt:
            return _unnamed(side, doubt.format(side.best))
        leaders = blocks.within(side)[:, : len(self.judge.authors)].argmax(axis=1)
        if 2 * (leaders == self.judge.authors.index(side.author)).sum() < len(leaders):
            return _unnamed(
                side, f"Read in short pieces, less than half of it is nearest {side.best}."
            )
        return side

    def _point(
        self, cut: _Cut, sides: tuple[Span, Span], hands: tuple[str | None, str | None]
    ) -> ChangePoint:
        text, at = self.text, cut.position
        # That the hand changes can be plain where nobody can be named on either side.
        is_plain = cut.fall >= self.rule.likely or all(side.is_decided for side in sides)
        is_likely = is_plain and all(side.probability is not None for side in sides)
        return ChangePoint(
            at,
            *hands,
            " ".join(text[at : between_words(text, at + _QUOTED)].split()),
            cut.earliest,
            cut.latest,
            "likely" if is_likely else "possible",
            (
                text[between_words(text, max(at - _PASSAGE, 0)) : at],
                text[at : between_words(text, at + _PASSAGE)],
            ),
            next((scene.name for scene in self.scenes if at < scene.end), None),
        )


def _hand(side: Span) -> str | None:
    """Beside a change, a name reads as an answer, so the nearest needs some chance."""
    return None if side.probability is not None and side.probability < _SOME_CHANCE else side.leader


def _unnamed(span: Span, reason: str) -> Span:
    return replace(span, verdict="uncertain", author=None, reason=reason)
