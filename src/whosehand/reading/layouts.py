"""From the paths that were given to labelled files, and on to their texts."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from whosehand.corpus import Finding
from whosehand.progress import track
from whosehand.reading import globs
from whosehand.reading.arguments import refuse_text_as_path
from whosehand.reading.author_folders import as_if_from_above
from whosehand.reading.collector import Collector
from whosehand.reading.documents import read_document
from whosehand.reading.headers import with_header_authors
from whosehand.reading.labels import Label, Placed, labels_by_path, names_questioned_set
from whosehand.reading.messages.exports import without_attachments
from whosehand.reading.messages.intake import Intake
from whosehand.reading.names import TABLE_SUFFIXES, is_hidden, is_not_text, is_paperwork, stem_of
from whosehand.reading.patterns import labels_by_pattern
from whosehand.reading.places import File, Parts
from whosehand.reading.problems import Unreadable
from whosehand.reading.request import Request
from whosehand.reading.tables import has_tabbed_header, read_metadata, read_table, table_suffix
lazy from whosehand.reading.archives import Archive

_MAILDIR = ("cur", "new", "tmp")
_PAPERWORK = Finding("skipped", "note", "Skipped, as not part of the corpus: {}.")
_NOT_TEXT = Finding(
    "skipped",
    "warning",
    "Skipped, as not text: {}.",
    "To have one read, save its text as .txt. A scan needs text recognition (OCR).",
)


def read_paths(paths: Sequence[str], collector: Collector, author: str | None = None) -> None:
    """Read files, folders, globs, zips and tables. `author` overrides their own labels."""
    found: dict[object, Placed] = {}
    for path in dict.fromkeys(paths):
        refuse_text_as_path(path)
        given = collector.disk.file(path)
        with collector.attempt(given.name):
            for placed in _files_at(path, given, collector, len(paths) > 1):
                found.setdefault((placed.file.place, placed.file.path), placed)
    files = without_attachments(list(found.values()), collector)
    if author is None:
        files = read_metadata(files, collector)
        labels, findings = _labels(files, collector.request)
    else:
        labels, findings = [Label(author, _work_folder(placed.parts)) for placed in files], []
    messages = Intake(collector, author, labels)
    for placed, label in track(zip(files, labels, strict=True), "Reading", len(files)):
        file = placed.file
        with collector.attempt(file.name):
            if messages.takes_file(placed, label):
                continue
            if file.suffix in TABLE_SUFFIXES:
                _read_placed_table(placed, label, author, collector)
                continue
            read = read_document(file, collector)
            if file.suffix == ".txt" and has_tabbed_header(read.text, collector.request):
                _read_placed_table(placed, label, author, collector)
                continue
            if messages.takes_text(placed, label, read.text, read.encoding):
                continue
            # What was noted of the labels matters only once one is used.
            collector.findings += findings
            findings = []
            if label.author is None and collector.request.role == "known":
                raise Unreadable(label.doubt, label.remedy)
            collector.add(
                file.name, read.text, label.author, label.work, read.encoding, read.divisions
            )
    messages.finish()


def _labels(files: list[Placed], request: Request) -> tuple[list[Label], list[Finding]]:
    if request.label_pattern is not None:
        labels = labels_by_pattern(files, request.label_pattern)
        is_asked = request.role == "questioned"
        return [Label(label.author) if is_asked else label for label in labels], []
    if request.role == "questioned":
        return [Label()] * len(files), []
    placed, notes = as_if_from_above(files)
    labels, findings = labels_by_path(placed, request)
    return with_header_authors(placed, labels, notes + findings, request)


def _read_placed_table(
    placed: Placed, label: Label, author: str | None, collector: Collector
) -> None:
    is_named = placed.root is placed.file
    is_questioned = any(names_questioned_set(stem_of(part)) for part in placed.parts)
    if is_questioned and not is_named and collector.request.role == "known":
        raise Unreadable(
            "is not, by its name, a table of known texts", "Name only the known texts."
        )
    fallback = label.author if label.is_certain else None
    read_table(placed.file, collector, fallback, author, is_named)


def _work_folder(parts: Parts) -> str | None:
    return parts[0] if len(parts) > 1 else None


def _files_at(path: str, given: File, collector: Collector, has_company: bool) -> Iterator[Placed]:
    disk = collector.disk
    disk.check(given.path)
    if disk.is_folder(given.path):
        root, listing = given, disk.walk(given.path)
        _remark_empty_folders(root, listing, collector)
    elif globs.is_glob(path) and not os.path.lexists(given.path):
        root, listing = globs.expand(path, disk)
    elif given.suffix == ".zip":
        yield from _files_in_zip(given, collector)
        return
    else:
        name = given.path.name
        if (piped := disk.drain(given)) is not None:
            given = disk.hold(given, piped, table_suffix(piped[:1024], collector.request))
        # A shell's * lists lock files and Thumbs.db along with the texts.
        if not (has_company and is_hidden(name) and not name.startswith(".")):
            yield Placed(given, (name,), given, _folder_name(given.path.parent, collector))
        return
    files = _placed(root, listing, _folder_name(root.path, collector), collector)
    if has_company and not files:
        raise Unreadable("holds no texts", "Check the path.")
    for placed in files:
        if placed.file.suffix != ".zip":
            yield placed
            continue
        with collector.attempt(placed.file.name):
            yield from _files_in_inner_zip(placed, len(files) == 1, collector)


def _folder_name(folder: PurePath, collector: Collector) -> str:
    if folder == collector.disk.root:
        return "known"
    name = folder.name
    return name if name not in ("", "..") else Path(folder).resolve().name or "known"


def _placed(root: File, listing: list[Parts], name: str, collector: Collector) -> list[Placed]:
    files = []
    for parts in listing:
        file = root.child(*parts)
        if is_paperwork(parts[-1]):
            collector.remark(_PAPERWORK, file.name)
        elif is_not_text(parts[-1]):
            collector.remark(_NOT_TEXT, file.name)
        else:
            files.append(Placed(file, parts, root, name))
    return files


def _remark_empty_folders(root: File, listing: list[Parts], collector: Collector) -> None:
    """An author whose folder is empty would otherwise vanish from the candidates."""
    filled = {parts[0] for parts in listing}
    for entry in sorted(Path(root.path).iterdir()):
        if entry.name not in filled and not is_hidden(entry.name) and entry.name not in _MAILDIR:
            empty = Finding("skipped", "warning", "Skipped, as holding no files: {}.")
            collector.remark(empty, root.child(entry.name).name)


def _files_in_zip(file: File, collector: Collector) -> list[Placed]:
    archive = Archive(collector.read(file), encoding=collector.request.encoding)
    if page := archive.assumed_code_page:
        message = f"Names were read as {page}, since the zip does not say how they are written: "
        remedy = "If they look wrong, give --encoding with the Windows code page, such as cp1250."
        collector.remark(Finding("encoding", "note", message + "{}.", remedy), file.name)
    collector.count_unpacked(archive.unpacked_size)
    root, name = archive.top(file.name), stem_of(file.path.name)
    listing = archive.walk(root.path)
    # Packing a folder puts everything under that folder's name.
    if len({parts[0] for parts in listing}) == 1 and len(listing[0]) > 1:
        name = listing[0][0]
        root, listing = root.child(name), [parts[1:] for parts in listing]
    return _placed(root, listing, name, collector)


def _files_in_inner_zip(placed: Placed, is_alone: bool, collector: Collector) -> list[Placed]:
    """A zip in a folder stands for a subfolder, or for the whole corpus if it is all there is."""
    files = _files_in_zip(placed.file, collector)
    if is_alone and len(placed.parts) == 1:
        return files
    above = placed.parts[:-1] or (stem_of(placed.parts[-1]),)
    if len(placed.parts) == 1 and any(len(inner.parts) > 1 for inner in files):
        raise Unreadable("is a zip of folders, beside other files", "Unpack it, or give it alone.")
    return [placed._replace(file=inner.file, parts=above + inner.parts) for inner in files]
