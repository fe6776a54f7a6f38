"""Authors, from the headers of TEI files."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from whosehand.corpus import Finding
from whosehand.reading.labels import Label, Placed, names_questioned_set
from whosehand.reading.problems import Unreadable
from whosehand.reading.request import Request
from whosehand.wording import listed
lazy from whosehand.reading.formats.tei_header import header_author

_SUFFIXES = (".xml", ".tei")
_UNNAMED = Label(
    doubt="names no author in its TEI header",
    remedy="Name one in its titleStmt, or keep it out of the known texts.",
)


def with_header_authors(
    files: Sequence[Placed], labels: list[Label], notes: list[Finding], request: Request
) -> tuple[list[Label], list[Finding]]:
    """The headers' authors take the place of labels that are not plainly authors themselves."""
    stated = {
        index: author
        for index, placed in enumerate(files)
        if placed.file.suffix in _SUFFIXES
        and not _is_set_aside(placed)
        and (author := _author_of(placed, request))
    }
    if not stated:
        return labels, notes
    spellings: dict[frozenset[str], str] = {}
    stated = {index: spellings.setdefault(_words(name), name) for index, name in stated.items()}
    under: dict[str, set[str]] = defaultdict(set)
    for index, author in stated.items():
        if name := labels[index].author:
            under[name].add(author)
    folders = {
        label.author
        for placed, label in zip(files, labels, strict=True)
        if label.is_certain or label.author == placed.file.path.parent.name
    }
    is_sorted = len(folders) > 1 or any(label.is_certain for label in labels)
    if under and _are_authors(under, len(folders) if is_sorted else 0, len(stated)):
        return labels, [*notes, *_disagreements(under)]
    changed = list(labels)
    for index, (placed, label) in enumerate(zip(files, labels, strict=True)):
        if index in stated:
            changed[index] = Label(stated[index], label.work, is_certain=True)
        elif placed.file.suffix in _SUFFIXES and not _is_set_aside(placed):
            changed[index] = _UNNAMED
        elif label.author in under:
            changed[index] = Label()
    message = f"Authors were taken from the TEI headers: {listed(list(spellings.values()))}."
    remedy = "To overrule them, give each author a folder, or give --label-pattern."
    return changed, [Finding("labels_from_headers", "note", message, remedy)]


def _author_of(placed: Placed, request: Request) -> str | None:
    with suppress(Unreadable):  # Its faults show when it is read for its text.
        return header_author(placed.file.read(), request.encoding)
    return None


def _is_set_aside(placed: Placed) -> bool:
    """A disputed play's header still names the author under whom it was handed down."""
    *folders, name = placed.parts
    return any(map(names_questioned_set, [*folders, re.split(r"[_-]", name)[0]]))


def _are_authors(under: dict[str, set[str]], folders: int, files: int) -> bool:
    """Whether the user has sorted or named the files by author. Their word then stands.

    `under` holds the headers' authors under each label that the paths give.
    """
    if any(_words(label) <= _words(author) for label in under for author in under[label]):
        return True
    mixed = sum(len(authors) > 1 for authors in under.values())
    is_spread = len(set().union(*under.values())) < sum(map(len, under.values()))
    if folders:
        return not (mixed == len(under) and (is_spread or folders == 1))
    # Names such as ann_1 and ann_2 are the headers' own groups by other names.
    return not mixed and not is_spread and 1 < len(under) < files


def _disagreements(under: dict[str, set[str]]) -> list[Finding]:
    return [
        Finding(
            "labels_from_headers",
            "warning",
            f"The TEI headers of the texts labelled {label!r} name {listed(sorted(authors))}.",
            "If these are different people, label their texts apart.",
        )
        for label, authors in under.items()
        if len(authors) > 1
    ]


def _words(name: str) -> frozenset[str]:
    """The same for "Brontë, Anne" and "anne-bronte"."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return frozenset(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))
