"""Folders that were given, and are authors themselves although they hold folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from whosehand.corpus import Finding
from whosehand.reading.labels import (
    Placed,
    name_label,
    names_no_author,
    names_questioned_set,
    split_sets,
)
from whosehand.reading.places import File, Parts
from whosehand.wording import listed

_COLLECTION = (
    r"(?i)(?<![a-z])(corpus|corpora|data|(data)?set|batch|collection|authors|known)(?![a-z])"
)
_GENRES = re.compile(
    r"(?i)(article|essay|letter|lyric|novel|play|poem|sermon|song)s"
    r"|diaries|speeches|stories|poetry|prose"
)


def as_if_from_above(files: Sequence[Placed]) -> tuple[Sequence[Placed], list[Finding]]:
    """Folders given together are authors, and the folders in them are works.

    So is one folder whose own folders are all kinds of text, such as letters and essays.
    """
    roots: dict[File, list[Placed]] = defaultdict(list)
    for placed in files:
        if placed.root is not placed.file:
            roots[placed.root].append(placed)
    paths = (split_sets(placed.parts)[1] for group in roots.values() for placed in group)
    inner = list(dict.fromkeys(parts[0] for parts in paths if len(parts) > 1))
    are_works = (
        bool(inner) if len(roots) > 1 else len(inner) > 1 and all(map(_GENRES.fullmatch, inner))
    )
    if not (are_works and all(map(_may_be_one_author, roots.values()))):
        return files, []
    names = listed([group[0].folder_name for group in roots.values()])
    note = Finding(
        "label_from_folder",
        "note" if any(map(_GENRES.fullmatch, inner)) else "warning",
        f"Folders taken for authors: {names}. Those inside were taken for works: {listed(inner)}.",
        "If the inner folders are the authors, give --label-pattern '^([^/]+)/'.",
    )
    return list(map(_from_above, files)), [note]


def _from_above(placed: Placed) -> Placed:
    if placed.root is placed.file:
        return placed
    parts = (placed.folder_name, *split_sets(placed.parts)[1])
    return placed._replace(parts=parts, root=placed.root.parent)


def _may_be_one_author(group: list[Placed]) -> bool:
    """Whether nothing about a folder shows it to be a corpus."""
    name = group[0].folder_name
    if names_no_author(name) or re.search(_COLLECTION, name) or not any(map(str.isalpha, name)):
        return False
    layouts = [split_sets(placed.parts) for placed in group]
    if any(
        sets and (len(rest) > 1 or any(map(names_questioned_set, sets))) for sets, rest in layouts
    ):
        return False
    if _holds_shelves_of_titles([rest for _, rest in layouts]):
        return False
    # Files named author_title, in the folder itself or in those for its kinds of text.
    loose = [rest for _, rest in layouts if len(rest) == 1 or _GENRES.fullmatch(rest[0])]
    prefixes = {name_label(rest[-1]) for rest in loose}
    return None in prefixes or len(prefixes) < 2 or len(loose) < len(group)


def _holds_shelves_of_titles(paths: list[Parts]) -> bool:
    """The files of a work are numbered. Several folders of unnumbered titles are authors."""
    titles = Counter(path[0] for path in paths if len(path) == 2 and not re.search(r"\d", path[1]))
    shelves = [name for name, count in titles.items() if count > 1]
    return len(shelves) > 2 and not any(map(_GENRES.fullmatch, {path[0] for path in paths}))
