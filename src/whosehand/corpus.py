"""Documents, corpora, and what was noticed about them."""

from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["note", "warning", "error"]
UNLISTED = {"listed": False}
"""Field metadata for values that serve charts, reports and the page, and stay out of JSON."""


@dataclass(frozen=True, slots=True)
class Omission:
    """A stretch of a text that is not its writer's own words."""

    start: int
    end: int
    reason: str
    """quoted, headers, signature, licence, disclaimer, markup, chat, template or copied."""
    source: str | None = None
    """The known text that holds the same passage."""
    text: str = ""


@dataclass(frozen=True, slots=True)
class Division:
    """An act or a scene of a play, or one speech of a speaker."""

    unit: str
    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Document:
    """One text, in NFC with "\\n" line ends and no BOM."""

    id: str
    text: str
    author: str | None
    work: str
    """Documents that share this value, such as a book's chapters, are held out together."""
    encoding: str | None = None
    left_out: tuple[Omission, ...] = ()
    """Placed in the text as it was before."""
    copy_of: str | None = None
    """The known text of which this is only a copy. The copied words then stay in `text`."""
    divisions: tuple[Division, ...] = ()
    """Placed in the text as it was read."""
    claimed: str | None = None
    """The label of a questioned text, which no method may read."""
    sender: tuple[str, ...] = ()
    """The address and the full name that a mail came from, whatever its author is called."""


@dataclass(frozen=True, slots=True)
class Finding:
    """Something the user should know about their texts. An error means a text went unanswered."""

    code: str
    severity: Severity
    message: str
    remedy: str = ""
    documents: tuple[str, ...] = ()
    cleaning: tuple[str, ...] = field(default=(), metadata=UNLISTED, repr=False)
    """The steps of --clean that the remedy asks for."""
    missing_file: str = field(default="", metadata=UNLISTED, repr=False)
    """One that a table lists, and that is not there."""

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".strip()


@dataclass(frozen=True, slots=True)
class Source:
    """A file that was read, or a set of texts given in memory."""

    name: str
    sha256: str


@dataclass(frozen=True)
class Corpus:
    """Documents in reading order, with where they came from."""

    documents: tuple[Document, ...]
    findings: tuple[Finding, ...] = ()
    sources: tuple[Source, ...] = ()
    idle_options: frozenset[str] = frozenset()
    """The options of reading that were given, and that nothing here called for."""

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.documents]

    @property
    def size(self) -> int:
        """In characters."""
        return sum(len(document.text) for document in self.documents)

    def by_author(self) -> dict[str, list[Document]]:
        """The labelled documents of each author, authors in order of first appearance."""
        grouped: dict[str, list[Document]] = {}
        for document in self.documents:
            if document.author is not None:
                grouped.setdefault(document.author, []).append(document)
        return grouped

    def texts_by_author(self) -> dict[str, list[str]]:
        return {author: [d.text for d in own] for author, own in self.by_author().items()}
