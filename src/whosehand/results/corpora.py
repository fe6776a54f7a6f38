"""What `check` and `clean` return, and what a trained model holds."""

from dataclasses import dataclass

from whosehand.results.base import Result, SiftedResult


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
class CheckResult(SiftedResult):
    authors: tuple[CheckedAuthor, ...]
    documents: tuple[CheckedText, ...]
    duplicates: tuple[tuple[str, ...], ...]
    """Each set of texts that are copies or near-copies of each other."""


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


@dataclass(frozen=True, kw_only=True)
class ModelResult(Result):
    authors: dict[str, int]
    """The number of known texts of each."""
