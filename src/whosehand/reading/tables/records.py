"""From the rows of a table to documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from whosehand.corpus import Finding
from whosehand.progress import track
from whosehand.reading.collector import Collector
from whosehand.reading.documents import read_document
from whosehand.reading.labels import marks_questioned
from whosehand.reading.places import File
from whosehand.reading.problems import Unreadable
from whosehand.reading.tables.columns import NoTexts, Row
from whosehand.reading.tables.references import References
from whosehand.reading.tables.rows import Sheet, open_table, table_of
from whosehand.wording import listed
lazy from whosehand.reading.tables.frames import frame_rows

_NO_CORPUS = Finding(
    "skipped",
    "warning",
    "Skipped, as having no column of texts or paths: {}.",
    "To have one read, name its column with --text-column.",
)
_UNLABELLED = Finding(
    "unlabelled_rows", "note", "Left out of the known texts, as having no author: {}."
)
_CUT_SHORT = Finding(
    "cut_short",
    "warning",
    "Exactly 32,767 characters long, which is where spreadsheets cut a text off: {}.",
    "Keep long texts in files, and list their paths in the table.",
)


def read_table(
    file: File, collector: Collector, fallback: str | None, author: str | None, is_named: bool
) -> None:
    """Read a table file. `author` overrides its authors; `fallback` serves if it has none."""
    try:
        table = open_table(file, collector)
    except NoTexts:
        if is_named or fallback or author:
            raise
        collector.remark(_NO_CORPUS, file.name)
        return
    rows = table.rows
    if author or fallback:
        rows = (
            row._replace(author=author or (fallback if row.author is None else row.author))
            for row in rows
        )
    add_rows(file.name, table._replace(rows=rows), References(file.parent), collector)


def read_frame(frame: object, collector: Collector) -> list[str]:
    """Read a data frame, and return the values that were taken from it."""
    rows: list[Row] = []
    with collector.attempt("The data frame"):
        rows += frame_rows(frame, collector.request)
        add_rows("", table_of(iter(rows)), References(collector.disk.file("")), collector)
    return [value or "" for row in rows for value in (row.text, row.path, row.author, row.id)]


def add_rows(name: str, table: Sheet, references: References, collector: Collector) -> list[File]:
    """Add a document for each row, and return the files that the rows name."""
    collector.has_tables = True
    collector.note_encoding(name, table.encoding)
    rows: Iterable[Row] = (row for row in table.rows if _is_filled(row))
    if table.of_paths:
        rows = list(rows)
        rows = track(rows, "Reading", len(rows))
    named: list[File] = []
    bad: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    count = 0
    for count, (row, is_wanted) in enumerate(_jgaap_filter(rows, table, collector), 1):
        try:
            if row.problem:
                raise row.problem
            if not is_wanted:
                named += filter(None, [references.find(row.path or "")])
                continue
            if file := references.resolve(row.path or "") if table.of_paths else None:
                named.append(file)
            _add_row(row, file, f"{name}#{count}" if name else f"text {count}", collector)
        except Unreadable as error:
            bad[error.problem, error.remedy, error.missing_file].append(row.line)
    if name and not count and collector.request.role == "questioned":
        collector.fail(name, "is an empty table", "Give it a row for each text.")
    for (problem, remedy, missing_file), lines in bad.items():
        where = f"row {lines[0]}" if len(lines) == 1 else f"each of rows {listed(lines)}"
        is_whole = len(lines) == count and problem.startswith("has no column")
        located = problem if is_whole else f"({where}) {problem}"
        collector.fail(name or "The data frame", located, remedy, missing_file)
    return named


def _is_filled(row: Row) -> bool:
    return bool(row.text or row.path or row.author or row.id or row.problem)


def _has_author(row: Row) -> bool:
    return bool(row.author and row.author.strip())


def _jgaap_filter(
    rows: Iterable[Row], table: Sheet, collector: Collector
) -> Iterator[tuple[Row, bool]]:
    """Each row, and whether it suits the role. JGAAP marks questioned texts by an empty author."""
    role = collector.request.role
    if not table.is_jgaap or role == "any":
        return ((row, True) for row in rows)
    rows = list(rows)
    unlabelled = [row for row in rows if not _has_author(row)]
    if role == "questioned":
        return ((row, not unlabelled or not _has_author(row)) for row in rows)
    for row in unlabelled:
        collector.remark(_UNLABELLED, row.path or "")
    return ((row, _has_author(row)) for row in rows)


def _add_row(row: Row, file: File | None, default_id: str, collector: Collector) -> None:
    if collector.request.role == "known" and not _has_author(row):
        if row.author is None:
            raise Unreadable("has no column 'author'", "Name that column with --author-column.")
        raise Unreadable("has no author", "Fill in the author, or remove the row.")
    given_id, work = (row.id or "").strip(), (row.work or "").strip()
    author = row.author if _has_author(row) else None
    if author and marks_questioned(author.strip()):
        if collector.request.role == "known":
            raise Unreadable(
                f"has the author {author.strip()!r}, which does not mark known texts",
                "Move those rows to a table of questioned texts, or give them their author's name.",
            )
        author = None
    if file is None:
        name = given_id or row.path or default_id
        if len(row.text or "") == 32_767:
            collector.remark(_CUT_SHORT, name)
        collector.add(name, row.text or "", author, work)
        return
    with collector.attempt(file.name):
        read = read_document(file, collector)
        collector.add(given_id or file.name, read.text, author, work, read.encoding, read.divisions)
