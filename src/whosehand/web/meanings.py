"""Who wrote the texts of one addition: each thing that its layout could mean."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whosehand.corpus import Document
from whosehand.reading.labels import names_no_author, names_questioned_set
from whosehand.reading.names import stem_of
from whosehand.reading.spellings import spelling_key
from whosehand.wording import listed

_DEEPEST = 3
"""How many levels of folders may name the authors."""


class Label(NamedTuple):
    author: str | None = None
    work: str | None = None
    """None makes the text a work of its own."""


class Meaning(NamedTuple):
    title: str
    labels: list[Label]
    authors: frozenset[str]
    """By their spelling keys."""


@dataclass(frozen=True)
class Layout:
    meanings: dict[str, Meaning]
    """Each once, of "read", "owner", "folder-0" (the top), "folder-1"…, "file" and "none"."""
    assumed: str
    is_doubtful: bool = False
    """Whether the user must choose, whatever else has been added."""
    may_be_one_author: bool = False
    """Its folders were taken for authors, but could be works by the one whom its name names."""


def layout_of(
    documents: Sequence[Document],
    places: Sequence[Sequence[str]],
    withheld: Collection[int],
    is_table: bool,
) -> Layout:
    """What the layout of these documents could mean. Nothing else in the case bears on it.

    Args:
        places: Each document's folders and file name, or nothing if it is not a whole file.
        withheld: The positions of texts that get no author under any meaning.
    """
    pairs = list(zip(documents, places, strict=True))
    labelled = [(d.author, place) for d, place in pairs if d.author]
    by_folder = bool(labelled) and all(_is_folder(*pair) for pair in labelled)
    by_name = bool(labelled) and not by_folder and all(_starts_name(*pair) for pair in labelled)
    source = (
        "Folders name" if by_folder else "File names start with" if by_name else "The files name"
    )
    options = {
        "read": (
            f"{source} the authors: {{}}",
            [Label(d.author, None if d.work == d.id else d.work) for d in documents],
        )
    }
    # Mail in Ann's folder is not all by Ann, so its folders offer no other meaning.
    is_stated = bool(labelled) and not (by_folder or by_name)
    if is_stated and not is_table:
        ((first, _),) = Counter(author for author, _ in labelled).most_common(1)
        own = [label if label.author == first else Label() for label in options["read"][1]]
        options["owner"] = "Name only the one who wrote most: {}", own
    for level in range(0 if is_stated else _DEEPEST):
        title = "Folders name the authors: {}" if level else "All are by one author: {}"
        options[f"folder-{level}"] = title, [_by_folder(place, level) for place in places]
    if not labelled or by_name:
        stems = [Label(stem_of(place[-1]) if place else None) for place in places]
        options["file"] = "Each file is named after its author: {}", stems
    meanings, same = _distinct(options, withheld)
    meanings["none"] = Meaning(
        "Nothing in it names the authors",
        [Label(None, label.work) for label in options["read"][1]],
        frozenset(),
    )
    top = next((place[0] for place in places if len(place) > 1), "")
    is_name = bool(top) and not names_no_author(top) and "folder-0" in same
    authors = {author for author, _ in labelled}
    is_whole = len(labelled) >= len(documents) - len(withheld)
    if "read" not in same:
        return Layout(meanings, same["folder-0"] if is_name else "none")
    if by_name:
        if is_name and len(authors) == 1:  # Madison/federalist_10.txt
            return Layout(meanings, same["folder-0"])
        is_clear = bool(top) and not is_name and is_whole and len(authors) > 1
        return Layout(meanings, "read" if is_clear else "none", not is_clear)
    if by_folder and same.get("folder-0") != "read":
        is_odd = all(map(names_no_author, authors))
        is_odd |= is_name and (len(authors) == 1 or not is_whole)
        return Layout(meanings, "read", is_odd, is_name)
    return Layout(meanings, "read")


def lies_among_questioned(place: Sequence[str]) -> bool:
    """Whether a folder within the addition has a name such as "disputed"."""
    return any(map(names_questioned_set, place[1:-1]))


def _is_folder(author: str, place: Sequence[str]) -> bool:
    return any(author == name or spelling_key(author) == spelling_key(name) for name in place[:-1])


def _starts_name(author: str, place: Sequence[str]) -> bool:
    return bool(place) and spelling_key(place[-1]).startswith(spelling_key(author))


def _by_folder(place: Sequence[str], level: int) -> Label:
    folders = place[level:-1]
    if not folders:
        return Label()
    return Label(folders[0], "/".join(folders[:2]) if folders[1:] else None)


def _distinct(
    options: dict[str, tuple[str, list[Label]]], withheld: Collection[int]
) -> tuple[dict[str, Meaning], dict[str, str]]:
    """The meanings that name someone, each once; and the key under which each option stands."""
    meanings, same = {}, {}
    seen: dict[tuple[str | None, ...], str] = {}
    for key, (title, labels) in options.items():
        labels = [Label() if at in withheld else label for at, label in enumerate(labels)]
        names = {name: spelling_key(name) for name in dict.fromkeys(a for a, _ in labels) if name}
        if names:
            same[key] = seen.setdefault(tuple(names.get(a or "") for a, _ in labels), key)
            if same[key] == key:
                title = title.replace("{}", listed(list(names), 4))
                meanings[key] = Meaning(title, labels, frozenset(names.values()))
    return meanings, same
