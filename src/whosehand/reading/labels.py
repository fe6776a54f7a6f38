"""Authors and works, from the names of folders and files."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from whosehand.corpus import Finding
from whosehand.reading.names import stem_of
from whosehand.reading.partitions import partition_values
from whosehand.reading.places import File, Parts
from whosehand.reading.request import Request
from whosehand.wording import listed

_QUESTIONED_SETS = r"questioned|unknown|disputed|(secondary|test)([_ -]?set)?"
_OTHER_SETS = (
    r"known|corpus|corpora|data|dataset|texts|txt|tei|xml|(primary|train|training)([_ -]?set)?"
    r"|level\d|\w+=.*"  # ELTeC's level1, and a partition of a table such as year=1815
)
_KINDS_OF_TEXT = (
    r"(article|blog|book|ch|chap|chapter|diary|doc|document|draft|e-?mail|entry|essay|file|letter"
    r"|mail|message|msg|note|page|paper|part|poem|post|report|sample|scan|speech|story|text|tweet"
    r"|known|questioned|unknown|disputed)s?"
)
_NUMBERED_PART = r"(?P<author>[^_]+)_(?P<title>[^\W\d_][^_]*)_[a-z]*\d{1,3}"
_HOW_TO_LABEL = (
    "Put each author's files in a folder of their own, name them author_title.txt, "
    "or give --label-pattern."
)


class Label(NamedTuple):
    author: str | None = None
    work: str | None = None
    is_certain: bool = False
    """Whether an author's folder or a pattern says so. Only such labels serve for a table."""
    doubt: str = "has no author in its name or folder"
    """Why there is no author."""
    remedy: str = _HOW_TO_LABEL


class Placed(NamedTuple):
    """A file, and its path below the folder or glob that was given."""

    file: File
    parts: Parts
    root: File
    folder_name: str
    """The name of `root`, fit to stand for an author."""


def labels_by_path(files: Sequence[Placed], request: Request) -> tuple[list[Label], list[Finding]]:
    """One label for each file, and notes on the choices that could be mistaken."""
    labels: dict[int, Label] = {}
    flat: dict[PurePath, list[int]] = defaultdict(list)
    with_authors = set()
    for index, placed in enumerate(files):
        sets, rest = split_sets(placed.parts)
        named = partition_values(placed.file, request)
        if named.get("author"):
            sets = (named["author"],) if names_questioned_set(named["author"]) else ()
            rest = () if sets else (named["author"], *filter(None, [named.get("work")]), rest[-1])
        if request.role == "known" and (asked := _first_match(_QUESTIONED_SETS, sets)):
            labels[index] = Label(
                doubt=f"is in the folder {asked!r}, which does not hold known texts",
                remedy="Name only the known texts, or give --label-pattern.",
            )
        elif not rest:
            labels[index] = Label()
        elif len(rest) > 1:
            labels[index] = Label(rest[0], rest[1] if len(rest) > 2 else None, is_certain=True)
            with_authors.add(placed.root.path.joinpath(*sets))
        else:
            flat[placed.file.path.parent].append(index)
    for folder in with_authors & flat.keys():
        labels |= dict.fromkeys(flat.pop(folder), Label(doubt="lies beside the authors' folders"))
    findings = _lone_folder_notes([files[index] for index in labels], list(labels.values()))
    groups = [[files[index] for index in indexes] for indexes in flat.values()]
    for indexes, found in zip(flat.values(), _label_flat(groups, request, findings), strict=True):
        labels.update(zip(indexes, found, strict=True))
    return [labels[index] for index in range(len(files))], findings


def _lone_folder_notes(files: list[Placed], labels: list[Label]) -> list[Finding]:
    """One author's folder full of labelled names may be a corpus in a wrapper."""
    authors = {label.author for label in labels}
    if len(authors) != 1 or None in authors:
        return []
    names = {name_label(placed.parts[-1]) for placed in files}
    if len(names) < 2 or None in names:
        return []
    message = f"All files were taken for one author, {authors.pop()!r}, after their folder."
    remedy = "If their names hold the authors, give that folder itself."
    return [Finding("label_from_folder", "warning", message, remedy)]


def _first_match(pattern: str, names: Sequence[str]) -> str | None:
    return next((name for name in names if re.fullmatch(pattern, name, re.IGNORECASE)), None)


def names_questioned_set(name: str) -> bool:
    return _first_match(_QUESTIONED_SETS, [name]) is not None


def marks_questioned(author: str) -> bool:
    # As a folder, "test" is half of a split; in a column of authors, it is someone's account.
    return names_questioned_set(author) and author.lower() != "test"


def names_no_author(name: str) -> bool:
    """Whether a folder's name tells what it holds, as "Letters" or "1815" does, and not whose."""
    others = r"(1[5-9]|20)\d\d|others?|references?|authors|writers|(new|untitled) folder"
    pattern = f"({_KINDS_OF_TEXT}|{others}|{_QUESTIONED_SETS}|{_OTHER_SETS})([ _-]texts)?"
    return _first_match(rf"{pattern}[ _(\d)-]*", [name]) is not None


def _is_set(name: str) -> bool:
    return _first_match(f"{_QUESTIONED_SETS}|{_OTHER_SETS}", [name]) is not None


def split_sets(parts: Parts) -> tuple[Parts, Parts]:
    """Leading folders such as corpus/ or primary_set/ name no author."""
    count = 0
    while count < len(parts) - 1 and _is_set(parts[count]):
        count += 1
    return parts[:count], parts[count:]


def _folder_of(group: Sequence[Placed]) -> str:
    first = group[0]
    return first.parts[-2] if len(first.parts) > 1 else first.folder_name


def _prefix(name: str) -> str | None:
    """The start of author_title (stylo's rule: up to the first _) or author-NN."""
    stem = stem_of(name)
    found = re.match(r"([^_]+)_.", stem) or re.fullmatch(r"(.+?)(-\d+)+", stem)
    return found[1] if found else None


def name_label(name: str) -> str | None:
    prefix = _prefix(name) or ""
    is_name = any(map(str.isalpha, prefix)) and not _first_match(_KINDS_OF_TEXT, [prefix])
    return prefix if is_name else None


def _may_name_authors(group: Sequence[Placed], has_label: bool) -> bool:
    """Whether prefixes that were passed over could be authors after all: Page, or number 101."""
    prefixes = [_prefix(placed.parts[-1]) or "" for placed in group]
    are_numbers = all(re.fullmatch(r"(?!(1[5-9]|20)\d\d)\d+", prefix) for prefix in prefixes)
    return all(prefixes) and (has_label or (are_numbers and 1 < len(set(prefixes)) < len(group)))


def _label_flat(
    groups: list[list[Placed]], request: Request, findings: list[Finding]
) -> list[list[Label]]:
    """Label the files that lie directly in each folder."""
    named = [[name_label(placed.parts[-1]) for placed in group] for group in groups]
    rivals = [index for index, group in enumerate(groups) if not _is_set(_folder_of(group))]
    if len(rivals) < 2:
        rivals = []
    unclear = _unclear([groups[index] for index in rivals], [named[index] for index in rivals])
    return [
        [unclear or Label(_folder_of(group))] * len(group)
        if rivals and not _is_set(_folder_of(group))
        else _label_one_folder(group, names, request, findings)
        for group, names in zip(groups, named, strict=True)
    ]


def _unclear(groups: list[list[Placed]], named: list[list[str | None]]) -> Label | None:
    """Several folders given together are authors, unless something else could be."""
    remedy = "Give the one folder that holds the authors' folders, or give --label-pattern."
    if any(None not in names and len(set(names)) > 1 for names in named):
        return Label(doubt="could take its author from its folder or its name", remedy=remedy)
    above = {group[0].file.path.parent.parent for group in groups}
    if 1 < len(above) < len(groups) and not all(_is_set(folder.name) for folder in above):
        return Label(doubt="could take its author from either folder above it", remedy=remedy)
    return None


def _numbered_parts(group: list[Placed]) -> list[Finding]:
    """A title that only one author has, with numbers after it, is likelier a book than a series."""
    titled: dict[str, list[re.Match[str]]] = defaultdict(list)
    for placed in group:
        found = re.fullmatch(_NUMBERED_PART, stem_of(placed.parts[-1]), re.IGNORECASE)
        if found and not names_no_author(found["title"]):
            titled[found["title"]].append(found)
    books = [
        f"{parts[0]['author']}_{title}"
        for title, parts in titled.items()
        if len(parts) > 1 and len({part["author"] for part in parts}) == 1
    ]
    message = (
        f"The numbered files of {listed(books, 3)} each count as a work. If they are parts of "
        "one, accuracy and probabilities will be too high."
    )
    remedy = "In that case give --label-pattern '{author}_{work}_*'."
    return [Finding("numbered_parts", "warning", message, remedy)] if books[1:] else []


def _label_one_folder(
    group: list[Placed], names: list[str | None], request: Request, findings: list[Finding]
) -> list[Label]:
    found = [name for name in names if name]
    where = group[0].file.parent.name or "the folder"
    if len(found) > 1 or len(found) == len(names):
        if request.role == "known" and 1 < len(set(found)) == len(names):
            message = f"Each file in {where} was taken for a different author: {listed(found)}."
            remedy = "If they are by one author, move them into a subfolder with that name."
            findings.append(Finding("labels_from_names", "note", message, remedy))
        findings += _numbered_parts(group) if request.role != "questioned" else []
        return [Label(name) for name in names]
    if request.role != "known":
        return [Label()] * len(group)
    if _may_name_authors(group, bool(found)):
        return [Label(doubt="may or may not start with its author's name")] * len(group)
    first = group[0]
    is_lone_file = len(group) == 1 and first.root is first.file
    author = stem_of(first.parts[-1]) if is_lone_file else _folder_of(group)
    if len(group) > 1:
        message = f"The {len(group):,} files in {where} were taken for one author, {author!r}."
        remedy = f"Are they by several? {_HOW_TO_LABEL}"
        findings.append(Finding("label_from_folder", "note", message, remedy))
    return [Label(author)] * len(group)
