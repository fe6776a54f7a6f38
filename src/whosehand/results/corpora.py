"""What `check` and `clean` return."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from whosehand.results.base import Result
from whosehand.results.table import Cell, Table
from whosehand.wording import counted

_SHOWN_ROWS = 20


@dataclass(frozen=True)
class CheckedAuthor:
    author: str | None
    """None gathers the texts that have no author."""
    works: int
    texts: int
    characters: int
    shortest: int
    scripts: tuple[str, ...]
    encodings: tuple[str, ...]


@dataclass(frozen=True)
class CheckedText:
    document: str
    author: str | None
    work: str
    characters: int
    script: str
    encoding: str | None
    findings: tuple[str, ...]
    """The codes of the findings that name this text."""


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    authors: tuple[CheckedAuthor, ...]
    documents: tuple[CheckedText, ...]
    duplicates: tuple[tuple[str, ...], ...]
    """Each set of texts that are copies or near-copies of each other."""

    def summary(self) -> list[str]:
        authors = sum(row.author is not None for row in self.authors)
        works = sum(row.works for row in self.authors)
        characters = sum(row.characters for row in self.authors)
        read = (
            f"Read {counted(len(self.documents), 'text')} in {counted(works, 'work')} "
            f"by {counted(authors, 'named author')}: {counted(characters, 'character')}."
        )
        problems = sum(finding.severity != "note" for finding in self.findings)
        if problems:
            return [read, f"Found {counted(problems, 'problem')} that could bias a result."]
        return [read, "These checks found no problem. They cannot see topic, genre or date."]

    def tables(self) -> list[Table]:
        authors = Table(
            ("author", "works", "texts", "characters", "shortest", "scripts", "encodings"),
            [
                (a.author or "(none)", *astuple(a)[1:5], *map(", ".join, (a.scripts, a.encodings)))
                for a in self.authors
            ],
            formats={"characters": ",", "shortest": ","},
        )
        sets = [(number, ", ".join(ids)) for number, ids in enumerate(self.duplicates, 1)]
        return [authors, *_excerpt("Duplicates and near-duplicates", ("set", "texts"), sets)]

    def flat_table(self) -> Table:
        return Table(
            ("document", "author", "work", "characters", "script", "encoding", "findings"),
            [(*astuple(text)[:-1], " ".join(text.findings)) for text in self.documents],
        )


@dataclass(frozen=True)
class Change:
    """What one step of cleaning did to a corpus."""

    step: str
    description: str
    documents: tuple[str, ...]
    characters_removed: int
    """Net: negative where the step made the texts longer."""


@dataclass(frozen=True)
class CleanedText:
    document: str
    author: str | None
    path: str
    characters_before: int
    characters_after: int


@dataclass(frozen=True, kw_only=True)
class CleanResult(Result):
    output: str
    documents: tuple[CleanedText, ...]
    changes: tuple[Change, ...]
    lines: tuple[str, ...]
    """The repeated lines that were removed, in lower case."""
    names: tuple[str, ...]

    def summary(self) -> list[str]:
        changed = len({document for change in self.changes for document in change.documents})
        before = sum(text.characters_before for text in self.documents)
        after = sum(text.characters_after for text in self.documents)
        return [
            f"Wrote {counted(len(self.documents), 'text')} to {self.output}. "
            f"Cleaning changed {changed:,}, and {before:,} characters became {after:,}.",
            "Clean questioned texts in the same way, or give --clean to the analysis instead.",
        ]

    def tables(self) -> list[Table]:
        steps = Table(
            ("step", "texts changed", "characters removed"),
            [(c.step, len(c.documents), c.characters_removed) for c in self.changes],
            formats={"characters removed": ","},
        )
        return [
            steps,
            *_excerpt("Repeated lines removed", ("line",), [(line[:100],) for line in self.lines]),
            *_excerpt("Names removed", ("name",), [(name,) for name in self.names]),
        ]

    def flat_table(self) -> Table:
        columns = ("document", "author", "path", "characters_before", "characters_after")
        return Table(columns, list(map(astuple, self.documents)))


def _excerpt(title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[Table]:
    """A table of the first rows, or no table if there are none."""
    more = len(rows) - _SHOWN_ROWS
    note = f"--format json lists {more:,} more." if more > 0 else ""
    return [Table(columns, rows[:_SHOWN_ROWS], title, note)] if rows else []
