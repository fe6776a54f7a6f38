"""`check`, `clean` and `train` in words."""

from collections.abc import Sequence
from dataclasses import astuple

from whosehand.present.blocks import Block, Chart, Section, View
from whosehand.present.colours import Colours
from whosehand.present.phrases import UNCHECKED
from whosehand.present.table import Cell, Mark, Table
from whosehand.results.corpora import CheckResult, CleanResult, ModelResult
from whosehand.wording import counted

_SHOWN_ROWS = 20
_MOST_UNFOLDED = 30
_CHARTED = 30


class CheckView(View[CheckResult]):
    subject = "Corpus check"
    checks_first = True

    def headline(self) -> str:
        if problems := sum(finding.severity != "note" for finding in self.result.findings):
            return f"Found {counted(problems, 'problem')} that could bias a result"
        return "These checks found no problem"

    def summary(self) -> list[str]:
        return [*self.lead(), f"{self.headline()}. {UNCHECKED}"]

    def lead(self) -> list[str]:
        rows = self.result.authors
        authors = sum(row.author is not None for row in rows)
        works, characters = sum(row.works for row in rows), sum(row.characters for row in rows)
        return [
            f"Read {counted(len(self.result.documents), 'text')} in {counted(works, 'work')} "
            f"by {counted(authors, 'named author')}: {counted(characters, 'character')}."
        ]

    def flat_table(self) -> Table:
        texts = self.result.documents
        names = self.named([text.document for text in texts])
        rows = [
            (n, *astuple(t)[1:-1], " ".join(t.findings)) for n, t in zip(names, texts, strict=True)
        ]
        columns = ("document", "author", "work", "characters", "script", "encoding", "findings")
        return Table(columns, rows)

    def tables(self) -> list[Table]:
        return [self._authors(), *self._duplicates()]

    def _authors(self) -> Table:
        authors = self.result.authors
        rows = [
            (a.author or "(none)", *astuple(a)[1:5], *map(", ".join, (a.scripts, a.encodings)))
            for a in authors
        ]
        columns = ("author", "works", "texts", "characters", "shortest", "scripts", "encodings")
        colours, most = Colours(a.author for a in authors), max(1, *(a.characters for a in authors))
        marks = [Mark(colours(row.author), row.characters / most) for row in authors]
        return Table(columns, rows).marked(marks, "author", "characters")

    def _duplicates(self) -> list[Table]:
        sets = [(number, ", ".join(ids)) for number, ids in enumerate(self.result.duplicates, 1)]
        return _excerpt("Duplicates and near-duplicates", ("set", "texts"), sets)

    def sections(self) -> list[Section]:
        authors, texts = self.result.authors, self.flat_table()
        colours = Colours(row.author for row in authors)
        largest = sorted(authors, key=lambda row: -row.characters)[:_CHARTED]
        bars = [(row.author or "(none)", row.characters, colours(row.author)) for row in largest]
        chart = Chart("authors", "bars.amounts", (bars, "Characters"))
        blocks: list[Block] = [self._authors(), chart, *self._duplicates()]
        return [
            Section("Authors", blocks, folded=len(authors) > _MOST_UNFOLDED),
            Section(
                "Every text", [texts], aside=f"{len(texts.rows):,}", folded=True, printed=False
            ),
        ]


class CleanView(View[CleanResult]):
    def summary(self) -> list[str]:
        texts = self.result.documents
        changed = len({document for change in self.result.changes for document in change.documents})
        before = sum(text.characters_before for text in texts)
        after = sum(text.characters_after for text in texts)
        return [
            f"Wrote {counted(len(texts), 'text')} to {self.result.output}. "
            f"Cleaning changed {changed:,}, and {before:,} characters became {after:,}.",
            "Clean questioned texts in the same way, or give --clean to the analysis instead.",
        ]

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.documents)

    def tables(self) -> list[Table]:
        result = self.result
        steps = [(c.step, len(c.documents), c.characters_removed) for c in result.changes]
        return [
            Table(("step", "texts changed", "characters removed"), steps),
            *_excerpt("Repeated lines removed", ["line"], [[line[:100]] for line in result.lines]),
            *_excerpt("Names removed", ["name"], [[name] for name in result.names]),
        ]


class ModelView(View[ModelResult]):
    def summary(self) -> list[str]:
        texts, authors = sum(self.result.authors.values()), len(self.result.authors)
        settings = ", ".join(f"{k} {v}" for k, v in self.result.run.settings.items() if v)
        return [f"Trained on {counted(texts, 'text')} by {counted(authors, 'author')}: {settings}."]

    def flat_table(self) -> Table:
        return Table(["author", "texts"], list(self.result.authors.items()))


def _excerpt(title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[Table]:
    """A table of the first rows, or no table if there are none."""
    more = len(rows) - _SHOWN_ROWS
    note = f"--format json lists {more:,} more." if more > 0 else ""
    return [Table(columns, rows[:_SHOWN_ROWS], title, note)] if rows else []
