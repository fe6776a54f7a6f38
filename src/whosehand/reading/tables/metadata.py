"""Tables that label the files of a folder, from inside it or from beside it."""

import os
from collections.abc import Iterator
from contextlib import suppress

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.labels import Placed
from whosehand.reading.names import TABLE_SUFFIXES
from whosehand.reading.places import File
from whosehand.reading.problems import Unreadable
from whosehand.reading.tables.columns import Row
from whosehand.reading.tables.records import add_rows
from whosehand.reading.tables.references import References
from whosehand.reading.tables.rows import Sheet, open_table

_UNLISTED = Finding(
    "skipped",
    "warning",
    "Skipped, as not listed in the table of files: {}.",
    "To have one read, give it a row.",
)
_NO_AUTHORS = Finding(
    "skipped",
    "warning",
    "Skipped, as listing files but no authors: {}.",
    "To take labels from it, name its column with --author-column.",
)
_LABELS = Finding("labels_from_table", "note", "Authors were taken from {}.")


def read_metadata(files: list[Placed], collector: Collector) -> list[Placed]:
    """Read the files that tables of paths account for, and return the others."""
    if all(placed.file.suffix in TABLE_SUFFIXES for placed in files):
        return files
    done: set[object] = set()
    covered: set[File] = set()
    for file, root, table, references in _tables(files, collector):
        done.add(_identity(file))
        if all(row.author is None for row in table.rows):
            collector.remark(_NO_AUTHORS, file.name)
            continue
        if collector.request.role != "questioned":
            collector.remark(_LABELS, file.name)
        with collector.attempt(file.name):
            done.update(map(_identity, add_rows(file.name, table, references, collector)))
        covered.add(root)
    rest = [placed for placed in files if not done or _identity(placed.file) not in done]
    if collector.request.role != "known":
        return rest
    for placed in rest:
        if placed.root in covered:
            collector.remark(_UNLISTED, placed.file.name)
    return [placed for placed in rest if placed.root not in covered]


def _identity(file: File) -> object:
    return file.place, os.path.normpath(file.path)


def _tables(
    files: list[Placed], collector: Collector
) -> Iterator[tuple[File, File, Sheet, References]]:
    """Each table of paths, with the folder that it describes."""
    roots = dict.fromkeys(placed.root for placed in files if placed.root is not placed.file)
    for placed in files:
        if placed.file.suffix in TABLE_SUFFIXES and (table := _of_paths(placed.file, collector)):
            roots.pop(placed.root, None)
            yield placed.file, placed.root, table, References(placed.file.parent)
    if collector.request.role == "questioned" or collector.request.label_pattern:
        return
    for root in roots:
        for file in _beside(root, collector):
            if table := _of_paths(file, collector):
                references = References(file.parent, within=root)
                inside = {_identity(placed.file) for placed in files if placed.root is root}
                if rows := [row for row in table.rows if _names_one(row, references, inside)]:
                    yield file, root, table._replace(rows=rows), references
                    break


def _of_paths(file: File, collector: Collector) -> Sheet | None:
    """The table, if it lists files. Its faults show when it is read for texts."""
    with suppress(Unreadable):
        table = open_table(file, collector)
        if table.of_paths:
            return table._replace(rows=list(table.rows))
    return None


def _beside(root: File, collector: Collector) -> list[File]:
    if root.place is not collector.disk or root.path.name in ("", ".."):
        return []
    stems = (root.path.name, "metadata", "Metadata")
    files = [root.parent.child(stem + end) for stem in stems for end in (".csv", ".tsv", ".xlsx")]
    return [file for file in files if collector.disk.is_file(file.path)]


def _names_one(row: Row, references: References, files: set[object]) -> bool:
    file = None if row.author is None else references.find(row.path or "")
    return file is not None and _identity(file) in files
