"""Who wrote the texts of one addition: each thing that its layout could mean."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whosehand.corpus import Document
from whosehand.reading.labels import name_label, names_no_author, names_questioned_set
from whosehand.reading.names import stem_of
from whosehand.reading.spellings import spelling_key
from whosehand.wording import listed

_DEEPEST = 3
"""How many levels of folders may name the authors."""
_ONE = "All are by one author: {}"
_SOURCES = {
    "contents": "The files name the authors: {}",
    "folder": "Folders name the authors: {}",
    "name": "File names start with the authors: {}",
}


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
    """The distinct ones. "read" is what reading gave, and "none" names nobody."""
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
    pairs = [
        pair for at, pair in enumerate(zip(documents, places, strict=True)) if at not in withheld
    ]
    sources = {_source(d.author, place) for d, place in pairs if d.author}
    source = next((source for source in _SOURCES if source in sources), "")
    meanings, same = _distinct(dict(_options(documents, places, source, is_table)), withheld)
    unnamed = [Label(None, _as_read(document).work) for document in documents]
    meanings["none"] = Meaning("Nothing in it names the authors", unnamed, frozenset())
    top = next((place[0] for place in places if len(place) > 1), "")
    is_name = "folder-0" in same and not names_no_author(top)
    authors = {document.author for document, _ in pairs}
    is_one, is_whole = len(authors - {None}) == 1, None not in authors
    if not source:
        return Layout(meanings, same["folder-0"] if is_name else "none")
    if source == "name":
        if is_name and is_one:  # Madison/federalist_10.txt
            return Layout(meanings, same["folder-0"])
        is_clear = bool(top) and not is_name and is_whole and not is_one
        return Layout(meanings, "read" if is_clear else "none", not is_clear)
    if source == "folder" and same.get("folder-0") != "read":
        is_odd = "name" in sources or all(map(names_no_author, filter(None, authors)))
        return Layout(meanings, "read", is_odd or (is_name and (is_one or not is_whole)), is_name)
    return Layout(meanings, "read")


def lies_among_questioned(place: Sequence[str]) -> bool:
    """Whether a folder within the addition has a name such as "disputed"."""
    return any(map(names_questioned_set, place[1:-1]))


def _source(author: str, place: Sequence[str]) -> str:
    """Where reading must have found this author."""
    if author in place[:-1] or spelling_key(author) in map(spelling_key, place[:-1]):
        return "folder"
    is_prefix = place and spelling_key(place[-1]).startswith(spelling_key(author))
    return "name" if is_prefix else "contents"


def _options(
    documents: Sequence[Document], places: Sequence[Sequence[str]], source: str, is_table: bool
) -> Iterator[tuple[str, tuple[str, list[Label]]]]:
    """Each meaning's key, its title with {} for the authors, and its labels."""
    read = list(map(_as_read, documents))
    if source:
        tops = [_by_folder(place, 0).author for place in places]
        is_one = len(set(tops)) == 1 and tops == [label.author for label in read]
        yield "read", (_ONE if is_one else _SOURCES[source], read)
    if source == "contents":
        if not is_table:
            ((first, _),) = Counter(label.author for label in read if label.author).most_common(1)
            own = [label if label.author == first else Label() for label in read]
            yield "owner", ("Name only the one who wrote most: {}", own)
        return  # Mail in Ann's folder is not all by Ann.
    for level in range(_DEEPEST):
        labels = [_by_folder(place, level) for place in places]
        if not level:
            yield "folder-0", (_ONE, labels)
        elif not all(map(names_no_author, {label.author for label in labels if label.author})):
            yield f"folder-{level}", (_SOURCES["folder"], labels)
    names = [place[-1] if place else "" for place in places]
    if source == "folder" and all(prefixes := list(map(name_label, names))):
        yield "name", (_SOURCES["name"], list(map(Label, prefixes)))
    if not source:
        stems = [Label(stem_of(name) or None) for name in names]
        yield "file", ("Each file is named after its author: {}", stems)


def _as_read(document: Document) -> Label:
    return Label(document.author, None if document.work == document.id else document.work)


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
