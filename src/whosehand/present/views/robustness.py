"""`robustness` in words."""

from collections import Counter
from collections.abc import Sequence

from whosehand.present.blocks import Chart, KeyFigures, Section, View
from whosehand.present.colours import MOST_SYMBOLS, OTHER, Colours, Symbol
from whosehand.present.phrases import HELD_OUT, UNNAMED, verdict_name
from whosehand.present.table import Cell, Table
from whosehand.results.robustness import RobustnessResult, Setting, Standing
from whosehand.wording import bare_names, counted, listed, percent

_TOLD_ONE_BY_ONE = 3
_MOST_CHARTED = 30
_MOST_LANES = 10


class RobustnessView(View[RobustnessResult]):
    subject = "Across methods and settings"

    def __init__(self, result: RobustnessResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.names = self.named([text.document for text in result.results])
        self.total = len(result.settings)

    def headline(self) -> str:
        texts = self.result.results
        if len(texts) == 1:
            return self._told(self.names[0], texts[0])
        steady = sum(bool(text.tally) and text.tally[0][1] == self.total for text in texts)
        return (
            f"For {steady:,} of {len(texts):,} texts, all {self.total} settings find the same "
            "author nearest"
        )

    def _told(self, name: str, text: Standing) -> str:
        if not text.tally:
            return f"{name} cannot be compared with the known texts"
        author, times = text.tally[0]
        told = f"{name} is nearest to {author} under {times} of {self.total} settings"
        return told if text.author else f"{told}, but {UNNAMED[text.verdict]}"

    def summary(self) -> list[str]:
        return [f"{self.headline()}.", *self.lead()]

    def lead(self) -> list[str]:
        texts, told = self.result.results, []
        if len(texts) <= _TOLD_ONE_BY_ONE:
            for name, text in zip(self.names, texts, strict=True):
                standing = f"{self._told(name, text)}." if len(texts) > 1 else None
                verdict = text.author and f"The default method attributes it to {text.author}."
                told.append(" ".join(filter(None, [standing, verdict, text.reason])))
        return [
            *filter(None, told),
            "Some candidate is always nearest, even if none of them wrote the text, and the "
            "settings share their evidence. So agreement shows only that the ranking does not hang "
            "on a choice of settings. Only the default answer allows that none wrote it.",
        ]

    def key_figures(self) -> KeyFigures:
        return {"settings": str(self.total), "candidate authors": f"{len(self.result.authors):,}"}

    def flat_table(self) -> Table:
        rows = [
            (text.document, setting.method, setting.options, setting.accuracy, first, second)
            for text in self.result.results
            for setting, first, second in zip(
                self.result.settings, text.nearest, text.second, strict=True
            )
        ]
        return Table(["document", "method", "options", "accuracy", "nearest", "second"], rows)

    def tables(self) -> list[Table]:
        return [self._by_setting(), self._by_text()]

    def _by_text(self) -> Table:
        return Table.of(
            [
                {
                    "text": name,
                    "nearest, in so many settings": _tallied(text.nearest),
                    "default answer": text.author
                    or f"({verdict_name(text.verdict, text.probability)})",
                    "probability": percent(text.probability) if text.author else None,
                }
                for name, text in zip(self.names, self.result.results, strict=True)
            ]
        )

    def _by_setting(self) -> Table:
        texts, rows = self.result.results, []
        for place, setting in enumerate(self.result.settings):
            row: dict[str, Cell] = {"setting": _name(setting), "held-out": setting.accuracy}
            if len(texts) == 1:
                row |= {"nearest": texts[0].nearest[place], "second": texts[0].second[place]}
            else:
                row["nearest, for so many texts"] = _tallied([t.nearest[place] for t in texts])
            rows.append(row)
        return Table.of(rows, note=self._held_out(), formats={"held-out": ".0%"})

    def _held_out(self) -> str:
        if not self.result.held_out:
            return "No author has two known works, so no setting could be tested."
        tested = counted(self.result.held_out, "known text")
        return f"'Held-out' is the accuracy on {tested}, with whole works held out. {HELD_OUT}"

    def sections(self) -> list[Section]:
        return [
            Section("The nearest author under each setting", [self._chart(), self._by_text()]),
            Section("Every setting", [self._by_setting()], folded=True),
        ]

    def _chart(self) -> Chart:
        texts = self.result.results[:_MOST_CHARTED]
        leads = Counter(author for text in texts for author in text.nearest if author)
        ranked = [author for author, _ in leads.most_common(MOST_SYMBOLS)]
        colours = Colours(self.result.authors, ranked)
        key = {a: Symbol.numbered(place, colours(a)) for place, a in enumerate(ranked)}
        if len(texts) == 1:
            nearest, second = texts[0].nearest, texts[0].second
            named = dict.fromkeys([*ranked, *filter(None, second), *self.result.authors])
            columns = list(named)[:_MOST_LANES]
            cells = [
                [key.get(a) if a == one else OTHER if a == other else None for a in columns]
                for one, other in zip(nearest, second, strict=True)
            ]
            key = {f"nearest: {author}": symbol for author, symbol in key.items()}
            key, left = key | {"second nearest": OTHER}, len(named) - len(columns)
            caption = "A large symbol marks the nearest author."
        else:
            columns = bare_names([text.document for text in texts])
            by_setting = zip(*(text.nearest for text in texts), strict=True)
            cells = [[key.get(a, OTHER) if a else None for a in row] for row in by_setting]
            left, caption = len(self.names) - len(texts), "A symbol is a text's nearest author."
        rows = [(_name(setting), setting.accuracy) for setting in self.result.settings]
        remark = f"{left:,} more are in the table." if left else ""
        arguments = rows, columns, cells, key, remark
        return Chart("robustness", "robustness.nearest", arguments, f"{caption} {self._held_out()}")


def _name(setting: Setting) -> str:
    return f"{setting.method} {setting.options}".replace("--distance ", "").strip()


def _tallied(authors: Sequence[str | None]) -> str:
    tally = Counter(filter(None, authors)).most_common()
    return listed([f"{author} ({times:,})" for author, times in tally], 4) or "(nobody)"
