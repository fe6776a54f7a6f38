"""`evaluate` for attribution, and `pan`, in words."""

from collections import Counter
from dataclasses import replace

from whosehand.present.blocks import Block, Chart, KeyFigures, Section, View
from whosehand.present.colours import GREY, Colours
from whosehand.present.phrases import HELD_OUT, verdict_name
from whosehand.present.table import Cell, Mark, Table
from whosehand.results.evaluation import NO_ANSWER, CurvePoint, EvaluationResult, PanResult
from whosehand.wording import counted, percent

_WIDEST_TABLE, _SHOWN_CONFUSIONS = 15, 15
_LARGEST_MATRIX, _MOST_CONFUSED = 32, 30
_SHOWN_WRONG, _REPORTED_WRONG = 20, 1000
_MOST_UNFOLDED = 30
_OTHERS = "(others)"


class EvaluationView(View[EvaluationResult]):
    subject = "Evaluation of attribution"

    def headline(self) -> str:
        return f"The best candidate was right for {self.result.accuracy:.0%} of the texts"

    def summary(self) -> list[str]:
        result, (low, high) = self.result, self.result.interval
        sentences = [
            f"The best candidate was the true author for {result.accuracy:.1%} of "
            f"{counted(result.texts, 'text')} (95% interval {low:.1%} to {high:.1%}), "
            f"{result.protocol}. Macro-F1, a mean over the authors, is {result.macro_f1:.3f}."
        ]
        if "test" not in result.run.options:
            sentences.append(HELD_OUT)
        if result.reliability and result.attributed_accuracy is not None:
            sentences.append(
                f"{result.attributed:.0%} of the texts got the verdict 'attributed', and "
                f"{result.attributed_accuracy:.1%} of those verdicts were right."
            )
        return [*sentences, "Texts of another genre, topic or length may fare worse."]

    def key_figures(self) -> KeyFigures:
        return {
            "accuracy": f"{self.result.accuracy:.1%}",
            "95% interval": "{:.0%} to {:.0%}".format(*self.result.interval),
            "macro-F1": f"{self.result.macro_f1:.3f}",
            "texts tested": f"{self.result.texts:,}",
            "authors tested": f"{len(self.result.recall):,}",
        }

    def flat_table(self) -> Table:
        result = self.result
        rows = [(a, sum(result.confusion[a].values()), share) for a, share in result.recall.items()]
        rows.append(("(all)", result.texts, result.accuracy))
        formats = {"recall": ".1%"}
        return Table(["author", "texts", "recall"], rows, "Recall by author", formats=formats)

    def tables(self) -> list[Table]:
        curves = [
            replace(Table.of_fields(points), title=title, formats={"accuracy": ".1%"})
            for title, points in self._curves().items()
        ]
        return [self.flat_table(), self._confusion_table(), *curves, *self._wrong(_SHOWN_WRONG)]

    def _wrong(self, most: int) -> list[Table]:
        mistakes = self.result.mistakes
        names = self.named([mistake.document for mistake in mistakes])
        rows = [
            (
                name,
                m.author,
                m.predicted,
                verdict_name(m.verdict, m.probability),
                percent(m.probability),
            )
            for name, m in zip(names, mistakes[:most], strict=False)
        ]
        columns = ["document", "author", "taken for", "verdict", "if a candidate wrote it"]
        note = f"--format json lists all {len(mistakes):,}." if len(mistakes) > most else ""
        table = Table(columns, rows, "Texts that it got wrong", note)
        return [table.without_empty_columns()] if rows else []

    def _curves(self) -> dict[str, tuple[CurvePoint, ...]]:
        curves = {
            "Questioned texts cut short": self.result.by_questioned_length,
            "Each author's known text cut short": self.result.by_known_length,
        }
        return {title: points for title, points in curves.items() if points}

    def _mistakes(self) -> list[tuple[str, str, int]]:
        """True and predicted authors with their number of texts, the commonest first."""
        cells = ((a, b, n) for a, row in self.result.confusion.items() for b, n in row.items())
        return sorted(((a, b, n) for a, b, n in cells if n and a != b), key=lambda cell: -cell[2])

    def _confusion_table(self) -> Table:
        confusion = self.result.confusion
        predicted = list(dict.fromkeys(name for row in confusion.values() for name in row))
        if len(predicted) > _WIDEST_TABLE:
            commonest = self._mistakes()[:_SHOWN_CONFUSIONS]
            return Table(["true", "predicted", "texts"], commonest, "Commonest mistakes")
        rows: list[list[Cell]] = [
            [true, *(row.get(name, 0) for name in predicted)] for true, row in confusion.items()
        ]
        return Table(["true \\ predicted", *predicted], rows, "Confusion matrix")

    def sections(self) -> list[Section]:
        result = self.result
        sections = [Section("Who is taken for whom", self._confusion())]
        for table in self._wrong(_REPORTED_WRONG):
            is_long, aside = len(table.rows) > _MOST_UNFOLDED, f"{len(result.mistakes):,}"
            blocks = [replace(table, title="")]
            sections.append(Section(table.title, blocks, "", aside, is_long, printed=False))
        if result.reliability:
            caption = (
                "How often the best candidate was right, against the probability given to it. "
                "Points below the dashed line were overconfident. Each has a line for its 95% "
                "interval, and its number of texts at the top."
            )
            chart = Chart("reliability", "evaluation.reliability", (result.reliability,), caption)
            sections.append(Section("Can the probabilities be believed?", [chart]))
        if curves := self._curves():
            caption = "Accuracy with less text. A curve still rising on the right says more helps."
            chart = Chart("lengths", "evaluation.lengths", (curves,), caption)
            sections.append(Section("How much text is needed", [chart]))
        colours, table = Colours(result.recall), self.flat_table()
        marks = [Mark(colours(author), recall) for author, recall in result.recall.items()]
        marks.append(Mark(GREY, result.accuracy))
        recall = replace(table, title="").marked(marks, "author", "recall")
        is_long = len(result.recall) > _MOST_UNFOLDED
        return [*sections, Section(table.title, [recall], folded=is_long, printed=False)]

    def _confusion(self) -> list[Block]:
        confusion = {true: Counter(row) for true, row in self.result.confusion.items()}
        true, caption = list(confusion), "Numbers of texts, shaded by their share of the row."
        given = list(dict.fromkeys([*true, *(name for row in confusion.values() for name in +row)]))
        if is_large := len(given) > _LARGEST_MATRIX + 1:
            involved = [name for mistake in self._mistakes() for name in mistake[:2]]
            true = [name for name in dict.fromkeys(involved + true) if name in confusion]
            true = true[:_MOST_CONFUSED]
            given = [*true, _OTHERS]
            caption += f" Shown are the {len(true)} authors in the commonest mistakes."
            for row in map(confusion.__getitem__, true):
                row[_OTHERS] = row.total() - sum(row[name] for name in true)
        given.sort(key=lambda name: name == NO_ANSWER)
        counts = [[confusion[author][name] for name in given] for author in true]
        chart = Chart("confusion", "matrices.confusion", (counts, true, given), caption)
        return [chart, self._confusion_table()] if is_large else [chart]


class PanView(View[PanResult]):
    def summary(self) -> list[str]:
        result, files = self.result, self.result.files
        where = files[0] if len(files) == 1 else counted(len(files), "file")
        wrote = f"Wrote {counted(result.answers, 'answer')} to {where}, {result.protocol}."
        return [wrote, *["The dataset holds no truth, so there is no score."] * (not result.scores)]

    def tables(self) -> list[Table]:
        return [self.flat_table()] if self.result.scores else []

    def flat_table(self) -> Table:
        rows = [*self.result.problems.items(), *self.result.scores.items()]
        return Table(["score", "value"], rows)
