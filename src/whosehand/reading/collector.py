"""What has been read so far, and what went wrong on the way."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from whosehand.corpus import Corpus, Division, Document, Finding, Source
from whosehand.errors import InputError
from whosehand.reading.places import Disk, File
from whosehand.reading.problems import MAX_UNPACKED_BYTES, BadFiles, Unreadable, refuse_above
from whosehand.reading.request import Request
from whosehand.reading.spellings import Spellings
from whosehand.reading.text import DAMAGED_UTF8, encodable, normalised
from whosehand.wording import listed

_DAMAGED = Finding(
    "encoding",
    "warning",
    "Read as UTF-8, with U+FFFD in place of some bytes that are not: {}.",
    "Mend those places in an editor.",
)


class Collector:
    def __init__(self, request: Request, disk: Disk) -> None:
        self.request = request
        self.disk = disk
        self.findings: list[Finding] = []
        self.has_tables = False
        self._documents: dict[str, Document] = {}
        self._sources: dict[str, Source] = {}
        self._failures: list[Finding] = []
        self._unpacked = 0
        self._authors = Spellings()
        self._works = Spellings()
        self._repeats: dict[str, int] = {}
        self._remarks: dict[Finding, list[str]] = defaultdict(list)

    def add(
        self,
        name: str,
        text: str,
        author: str | None = None,
        work: str | None = None,
        encoding: str | None = None,
        divisions: tuple[Division, ...] = (),
        sender: tuple[str, ...] = (),
    ) -> None:
        unique = name = name if name.isascii() else encodable(name)
        while unique in self._documents:
            self._repeats[name] = self._repeats.get(name, 1) + 1
            unique = f"{name} ({self._repeats[name]})"
        author = (self._authors.of(author) or None) if author else None
        if work:
            # Two authors may each have a work called "Poems".
            work = self._works.of(f"{author}/{work}" if author else work)
        author, claimed = (None, author) if self.request.role == "questioned" else (author, None)
        self._documents[unique] = Document(
            unique,
            normalised(text),
            author,
            work or unique,
            encoding,
            divisions=divisions,
            claimed=claimed,
            sender=sender,
        )

    def add_source(self, source: Source) -> None:
        self._sources[source.name] = source

    def record(self, file: File) -> None:
        """A zip is recorded whole, and not by the files in it."""
        if file.place is self.disk:
            self.add_source(file.source())

    def read(self, file: File) -> bytes:
        data = file.read()
        if file.place is self.disk:
            self.add_source(Source(file.name, hashlib.sha256(data).hexdigest()))
        return data

    def count_unpacked(self, size: int) -> None:
        self._unpacked += size
        refuse_above(MAX_UNPACKED_BYTES, self._unpacked, "unpacks, with the other zips, to")

    def note_encoding(self, name: str, encoding: str | None) -> None:
        if encoding == DAMAGED_UTF8:
            self.remark(_DAMAGED, name)
        elif encoding and not encoding.startswith("utf") and encoding != self.request.encoding:
            remedy = "If that is wrong, give --encoding or save as UTF-8."
            self.remark(Finding("encoding", "note", f"Read as {encoding}: {{}}.", remedy), name)

    def remark(self, finding: Finding, name: str) -> None:
        """Add `name` to a finding whose message has {} where the names go."""
        self._remarks[finding].append(name)

    def fail(self, name: str, problem: str, remedy: str, missing_file: str = "") -> None:
        name = encodable(name or "The folder")
        message = f"{name} {encodable(problem)}."
        self._failures.append(
            Finding("unreadable", "error", message, remedy, (name,), missing_file=missing_file)
        )

    def refuse(self, finding: Finding) -> None:
        self._failures.append(replace(finding, severity="error"))

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        """Record a failure to read `name`, and carry on with the other files."""
        try:
            yield
        except Unreadable as error:
            self.fail(name, error.problem, error.remedy)
        except MemoryError:
            self.fail(name, "does not fit in memory", "Split it into smaller files.")

    def corpus(self, name: str) -> Corpus:
        """The finished corpus, or one error that lists everything that is wrong with it."""
        remarks = self.remarks()
        if self._failures and (self.request.role == "known" or not self._documents):
            raise BadFiles(_report(self._failures), tuple(self._failures))
        if not self._documents:
            reasons = " ".join(map(str, remarks)) or "Check that it is the right one."
            raise InputError(f"There are no texts in {name}. {reasons}", file=name)
        findings = (*self._failures, *self.findings, *remarks)
        sources = tuple(self._sources.values())
        return Corpus(tuple(self._documents.values()), findings, sources, self._idle_options())

    def _idle_options(self) -> frozenset[str]:
        given = (name for name, value in self.request._asdict().items() if value is not None)
        return frozenset(name for name in given if name.endswith("_column") and not self.has_tables)

    def remarks(self) -> list[Finding]:
        """One finding for each kind of remark, naming the texts that it concerns."""
        remarks = dict(self._remarks)
        if self._repeats:
            message = "Repeated ids were numbered to tell their texts apart: {}."
            remarks[Finding("repeated_id", "note", message)] = list(self._repeats)
        if self._authors.merged and self.request.role != "questioned":
            message = f"Read the author {listed(self._authors.merged)}."
            remedy = "If they are different people, give them different names."
            remarks[Finding("merged_labels", "warning", message, remedy)] = []
        return [
            replace(
                kind,
                message=kind.message.replace(
                    "{}", encodable(listed(names, 3 if kind.severity == "note" else 10))
                ),
                documents=tuple(map(encodable, names)),
            )
            for kind, names in remarks.items()
        ]


def _report(failures: list[Finding]) -> str:
    if len(failures) == 1:
        return str(failures[0])
    by_remedy = defaultdict(list)
    for failure in failures:
        by_remedy[failure.remedy].append(failure.message)
    lines = [f"{len(failures):,} inputs cannot be used:"]
    for remedy, messages in by_remedy.items():
        lines += [*(f"  {message}" for message in messages), f"    {remedy}"]
    return "\n".join(lines)
