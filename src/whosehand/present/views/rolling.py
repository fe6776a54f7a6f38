"""`rolling` in words."""

from collections import Counter
from itertools import pairwise

from whosehand.present.blocks import Chart, KeyFigures, Section, View
from whosehand.present.colours import Colours
from whosehand.present.table import Cell, Mark, Table
from whosehand.present.views.attribution import UNCALIBRATED, UNNAMED
from whosehand.results.rolling import RollingResult, Span
from whosehand.wording import counted, joined, percent

_TOLD_ONE_BY_ONE = 6
_FEWEST_LINES, _MOST_LINES = 3, 7


class RollingView(View[RollingResult]):
    subject = "Rolling attribution"

    def headline(self) -> str:
        result, (name,) = self.result, self.named([self.result.document])
        if result.change_points:
            kinds = Counter(map(self._kind, pairwise(result.sections)))
            changes = [counted(kinds[kind], f"{kind} change") for kind in sorted(kinds)]
            return f"{name} shows {joined(changes)} of hand"
        # The whole may be one section though its windows, which the chart shows, disagree.
        answers = Counter(_answer(window) for window in result.windows if _is_decided(window))
        whole = result.sections[0]
        usual = answers[_answer(whole)] if _is_decided(whole) else max(answers.values(), default=0)
        if others := answers.total() - usual:
            share = f"{others:,} of its {counted(len(result.windows), 'window')}"
            return (
                f"No change of hand can be placed in {name}, though the answer differs in {share}"
            )
        return f"{name} shows no likely change of hand"

    def _kind(self, sides: tuple[Span, Span]) -> str:
        """A change is no more than possible while a side of it cannot be called."""
        return "likely" if self.result.calibrated and all(map(_is_decided, sides)) else "possible"

    def summary(self) -> list[str]:
        result = self.result
        windows = f"{counted(len(result.windows), 'window')} of {result.window:,} characters"
        told = result.sections if len(result.sections) <= _TOLD_ONE_BY_ONE else ()
        return [
            " ".join([f"{self.headline()}. It was read in {windows}.", *map(self._told, told)]),
            "A change point is good to about one window, and an insertion shorter than two "
            "windows can go unseen. A change of subject or voice can look like one of hand."
            + ("" if result.calibrated else f" {UNCALIBRATED}"),
        ]

    def _told(self, section: Span) -> str:
        where = "At first it" if self.result.change_points else "It"
        where = f"From character {section.start:,}, it" if section.start else where
        if section.author:
            verb = "attributed" if self.result.calibrated else "nearest"
            return f"{where} is {verb} to {section.author}."
        nearest = f"is nearest to {section.leader}, but " if section.leader else ""
        return f"{where} {nearest}{UNNAMED[section.verdict]}."

    def key_figures(self) -> KeyFigures:
        return {
            "characters": f"{self.result.characters:,}",
            "in each window": f"{self.result.window:,}",
            "between windows": f"{self.result.step:,}",
            "candidate authors": f"{len(self.result.authors):,}",
        }

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.windows)

    def tables(self) -> list[Table]:
        return [self._section_table()]

    def _section_table(self) -> Table:
        rows = []
        openings = [None, *(f"{change.words}…" for change in self.result.change_points)]
        for section, words in zip(self.result.sections, openings, strict=True):
            start, end = section.start, section.end
            inside = [w.best for w in self.result.windows if start <= (w.start + w.end) / 2 < end]
            led = section.leader and f"{inside.count(section.best):,} of {len(inside):,}"
            rows.append(_row(section) | {"windows led": led, "begins near": words})
        return Table.of(rows)

    def sections(self) -> list[Section]:
        result = self.result
        named = [section.leader for section in result.sections if section.leader]
        leads = Counter(window.best for window in result.windows if window.best)
        ranked = list(dict.fromkeys([*named, *(author for author, _ in leads.most_common())]))
        colours = Colours(result.authors, ranked)
        shown = ranked[: min(max(len(set(named)), _FEWEST_LINES), _MOST_LINES)]
        if len(result.authors) <= _FEWEST_LINES:
            shown = list(dict.fromkeys([*shown, *result.authors]))
        caption = (
            "Each window's scores, at its middle. Below, each author's lane has thick bars for the "
            "windows that they lead, and thin ones for sections judged as a whole. A pale bar is a "
            "lead too weak to name an author."
        ) + " Dashed lines are the change points." * bool(result.change_points)
        course = Chart("rolling", "rolling.course", (result, shown, colours), caption)
        marks = [Mark(colours(s.author) if s.author else None) for s in result.sections]
        windows = Table.of(list(map(_row, result.windows)))
        return [
            Section("Who leads where", [course]),
            Section("Sections", [self._section_table().marked(marks, "answer")]),
            Section("Every window", [windows], folded=True, printed=False),
        ]


def _is_decided(span: Span) -> bool:
    return span.verdict in ("attributed", "none_of_these")


def _answer(span: Span) -> str:
    return span.author or f"({span.verdict.replace('_', ' ')})"


def _row(span: Span) -> dict[str, Cell]:
    return {
        "from": span.start,
        "to": span.end,
        "answer": _answer(span),
        "nearest": None if span.author else span.leader,
        "probability": percent(span.probability) if span.leader else None,
    }
