"""`rolling` in words."""

from collections import Counter
from collections.abc import Sequence

from whosehand.present.blocks import Chart, KeyFigures, Partial, Section, View
from whosehand.present.colours import Colours
from whosehand.present.phrases import UNCALIBRATED, UNNAMED, precautions, reasons, verdict_name
from whosehand.present.table import Cell, Mark, Table
from whosehand.results.rolling import ChangePoint, RollingResult, Span
from whosehand.wording import bare_names, counted, joined, listed, percent

_TOLD_ONE_BY_ONE = 6
_FEWEST_LINES, _MOST_LINES = 3, 7
_MOST_QUOTED = 20
_MOST_STRAYS = 0.25
"""The share of the windows that others may lead before the headline says so."""
_UNPROVED = (
    "This does not show that one person wrote all of it. A second writer is often missed if the "
    "text is short, their style is close, or you have given no texts of theirs. Any answer above "
    "may then hold for only part of the text."
)
_ONLY_POSSIBLE = (
    "A 'possible' change is weak evidence: where two works by one author were joined in tests, "
    "about one join in four showed one."
)


class RollingView(View[RollingResult]):
    subject = "Rolling attribution"

    def headline(self) -> str:
        result, (name,) = self.result, self.named([self.result.document])
        if result.change_points:
            kinds = Counter(change.kind for change in result.change_points)
            changes = [counted(kinds[kind], f"{kind} change") for kind in sorted(kinds)]
            return f"{name} shows {joined(changes)} of hand"
        # The whole may be one section though its windows, which the chart shows, disagree.
        answers = Counter(_answer(window) for window in result.windows if window.is_decided)
        whole = result.sections[0]
        usual = answers[_answer(whole)] if whole.is_decided else max(answers.values(), default=0)
        doubt = f"No change of hand can be placed in {name}, though the"
        windows = f"of its {counted(len(result.windows), 'window')}"
        if others := answers.total() - usual:
            return f"{doubt} answer differs in {others:,} {windows}"
        others = sum(window.leader not in (None, whole.leader) for window in result.windows)
        if whole.leader and others > _MOST_STRAYS * len(result.windows):
            return f"{doubt} nearest author differs in {others:,} {windows}"
        rest = ", outside what it shares with known texts" * bool(result.copies)
        return f"{name} shows no likely change of hand{rest}, but may still have several authors"

    def summary(self) -> list[str]:
        return [f"{self.headline()}.", *self.lead()]

    def lead(self) -> list[str]:
        result = self.result
        method = (
            f"It was read in {counted(len(result.windows), 'window')}, or stretches, of "
            f"{result.window:,} characters, each judged alone."
        )
        told = result.sections if len(result.sections) <= _TOLD_ONE_BY_ONE else ()
        sentences = [" ".join([method, *map(self._told, told)])]
        if result.copies:
            sources = bare_names([copy.name for copy in result.copies])
            spans = [
                f"{c.start:,} to {c.end:,} ({n})"
                for c, n in zip(result.copies, sources, strict=True)
            ]
            sentences.append(
                f"Copied from known texts, so no sign of style: characters {listed(spans, 4)}."
            )
        if result.milestones:
            places = listed([f"character {place:,}" for place in result.milestones])
            sentences.append(f"The text has an xmilestone at {places}.")
        if not result.change_points:
            sentences.append(_UNPROVED)
        elif any(change.kind == "possible" for change in result.change_points):
            sentences.append(_ONLY_POSSIBLE)
        sentences += precautions([*result.sections, *result.parts], result.closed_set)
        return [*sentences, self._caution()]

    def _caution(self) -> str:
        caution = (
            "An insertion shorter than two windows can go unseen. A change of work, subject or "
            "voice can look like one of hand."
        )
        if self.result.change_points:
            interval = "The range from earliest to latest is set to hold nine changes in ten."
            caution = f"{interval} {caution}"
        return caution if self.result.calibrated else f"{caution} {UNCALIBRATED}"

    def _told(self, section: Span) -> str:
        if change := self.result.change_within(section):
            return f"The change may lie anywhere from {change.earliest:,} to {change.latest:,}."
        where = "At first it" if self.result.change_points else "It"
        where = f"From character {section.start:,}, it" if section.start else where
        if section.author:
            verb = "attributed" if self.result.calibrated else "nearest"
            return f"{where} is {verb} to {section.author}."
        if len(self.result.authors) == 1 and section.log10_lr is not None:
            if section.verdict == "none_of_these":
                return f"{where} is probably not by {section.best}."
            way = "towards" if section.log10_lr > 0 else "away from"
            return f"{where} leans {way} {section.best}, but not enough for a verdict."
        nearest = f"is nearest to {section.leader}, but " if section.leader else ""
        return f"{where} {nearest}{UNNAMED[section.verdict]}."

    def key_figures(self) -> KeyFigures:
        return {
            "characters": f"{self.result.characters:,}",
            "in each window": f"{self.result.window:,}",
            "from one window to the next": f"{self.result.step:,}",
            "candidate authors": f"{len(self.result.authors):,}",
        }

    def flat_table(self) -> Table:
        return Table.of_fields(
            self.result.parts if "by" in self.result.run.options else self.result.windows
        )

    def tables(self) -> list[Table]:
        tables = self._part_table(), self._section_table(), self._change_table()
        return [table for table in tables if table.rows]

    def _section_table(self) -> Table:
        rows = []
        for section in self.result.sections:
            start, end = section.start, section.end
            inside = [w.best for w in self.result.windows if start <= (w.start + w.end) / 2 < end]
            led = f"{inside.count(section.best):,} of {len(inside):,}"
            is_contested = section.best and len(self.result.authors) > 1
            rows.append(_row(section) | {"windows led": led if is_contested else None})
        names = [f"From character {section.start:,}" for section in self.result.sections]
        return Table.of(rows, note=_reasons(names, self.result.sections))

    def _change_table(self) -> Table:
        return Table.of(
            [
                {
                    "change": change.kind,
                    "at": change.position,
                    "earliest": change.earliest,
                    "latest": change.latest,
                    "in": change.part,
                    "nearest": _hands(change),
                    "begins near": f"{change.words}…",
                }
                for change in self.result.change_points
            ]
        )

    def _unit(self) -> str:
        """An act with no scenes counts as one, so a play's scenes may all be acts."""
        parts, divisions = self.result.parts, self.result.divisions
        unit: str = self.result.run.options.get("by", "scene")
        are_divisions = [part.name for part in parts] == [division.name for division in divisions]
        return divisions[0].unit if divisions and are_divisions else unit

    def _part_table(self) -> Table:
        unit = self._unit()
        rows = [{unit: p.name, "characters": p.characters, **_judged(p)} for p in self.result.parts]
        names = [part.name for part in self.result.parts]
        return Table.of(rows, note=_reasons(names, self.result.parts))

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
            "The higher an author's line, the more the text there is like theirs. Below, thick "
            "bars are the windows that an author leads, and thin ones are sections judged as a "
            "whole. A pale bar is a lead too weak to name an author."
            + " Dashed lines are changes, with their range in grey." * bool(result.change_points)
            + " Lettered lines are the xmilestone marks." * bool(result.milestones)
            + " Hatched stretches are copies of known texts." * bool(result.copies)
        )
        course = Chart("rolling", "rolling.course", (result, shown, colours), caption)

        def marked(table: Table, spans: tuple[Span, ...]) -> Table:
            return table.marked([Mark(s.author and colours(s.author)) for s in spans], "answer")

        quoted = Partial(
            "changes.html",
            {"changes": result.change_points[:_MOST_QUOTED], "language": result.run.language},
        )
        changes = Section("Changes of hand", [self._change_table(), quoted])
        parts = Section(f"Each {self._unit()}", [marked(self._part_table(), result.parts)])
        windows = Table.of(list(map(_row, result.windows)))
        return [
            Section("Who leads where", [course]),
            Section("Sections", [marked(self._section_table(), result.sections)]),
            *[changes] * bool(result.change_points),
            *[parts] * bool(result.parts),
            Section("Every window", [windows], folded=True, printed=False),
        ]


def _reasons(names: Sequence[str], spans: Sequence[Span]) -> str:
    named = zip(names, spans, strict=True)
    return " ".join(reasons((name, s.reason) for name, s in named if s.verdict == "uncertain"))


def _hands(change: ChangePoint) -> str:
    return ", then ".join(hand or "(nobody known)" for hand in (change.before, change.after))


def _answer(span: Span) -> str:
    return span.author or span.verdict


def _judged(span: Span) -> dict[str, Cell]:
    verdict = verdict_name(span.verdict, span.probability)
    answer = span.author if verdict == "attributed" else f"({verdict})"
    chance = None if span.may_be_genre else percent(span.probability)
    return {"answer": answer, "nearest": span.best, "probability": chance}


def _row(span: Span) -> dict[str, Cell]:
    return {"from": span.start, "to": span.end, **_judged(span)}
