"""Which column of a table holds what."""

from collections.abc import Sequence
from typing import NamedTuple

from whosehand.reading.problems import Unreadable
from whosehand.reading.request import Request
from whosehand.reading.text import normalised
from whosehand.wording import listed

_USUAL_NAMES = {
    "text": ("text", "texts", "fulltext", "content", "body", "posttext", "post", "message"),
    "path": ("path", "filepath", "file", "filename"),
    "author": ("author", "authorname", "authors", "writer", "authorid", "label", "blogger"),
    "id": ("id", "docid", "documentid", "textid"),
    "work": ("work", "workid"),
}


class Row(NamedTuple):
    """One text of a table, or the path of one. None stands for a missing column."""

    line: int
    text: str | None = None
    path: str | None = None
    author: str | None = None
    id: str | None = None
    work: str | None = None
    problem: Unreadable | None = None


class NoTexts(Unreadable):
    """The table has neither texts nor paths, so it may be no corpus at all."""


def _key(name: object) -> str:
    text = normalised(str(name)[:200]).casefold()
    return "".join(filter(str.isalnum, text)) or text.strip()


def match_columns(header: Sequence[object], request: Request) -> dict[str, list[int]]:
    """The positions that could hold each field. Case, spaces and punctuation do not count."""
    keys = [_key(name) for name in header]
    chosen = {field: getattr(request, f"{field}_column", None) for field in _USUAL_NAMES}
    taken = {_key(name) for name in chosen.values() if name is not None}
    found = {}
    for field, usual in _USUAL_NAMES.items():
        given = chosen[field]
        free = [name for name in usual if name not in taken]
        names = free if given is None else [_key(given)]
        if (name := next((name for name in names if name in keys), None)) is not None:
            found[field] = [index for index, key in enumerate(keys) if key == name]
    return found


def choose_columns(header: Sequence[object], request: Request) -> dict[str, int]:
    """The position of each field, or an error that names the missing column."""
    found = match_columns(header, request)
    has = f"(it has {listed([repr(str(name)[:30]) for name in header if name != ''])})"
    if "text" not in found and ("path" not in found or request.text_column):
        raise NoTexts(
            f"has no column {request.text_column or 'text'!r} {has}",
            "Name the column of texts, or of their paths, with --text-column"
            + ("." if "author" in found else ", and any of authors with --author-column."),
        )
    needed = ("id",) if request.role == "questioned" else ("author", "id", "work")
    for field in needed:
        if field not in found and (name := getattr(request, f"{field}_column")) is not None:
            raise Unreadable(f"has no column {name!r} {has}", f"Check --{field}-column.")
    for positions in found.values():
        if len(positions) > 1:
            raise Unreadable(f"has two columns named {header[positions[0]]!r}", "Rename one.")
    return {field: positions[0] for field, positions in found.items()}


def cell_text(value: object) -> str:
    """A cell as the user sees it: 7 and not 7.0, and nothing for a missing value."""
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple | dict | bytes) or bool(getattr(value, "shape", ())):
        raise Unreadable(
            f"has a {type(value).__name__} where a text or a name should be",
            "Give each row one text and one author.",
        )
    return str(value)


def _field_text(field: str, value: object) -> str:
    """A text may be given as a list of its lines or paragraphs, and an author as a list of one."""
    if isinstance(value, str):
        return value
    if getattr(value, "ndim", 0) == 1:
        value = list(value)  # type: ignore[call-overload]
    if isinstance(value, list | tuple):
        are_lines = field == "text" and all(isinstance(line, str | None) for line in value)
        if are_lines or (field != "text" and len(value) < 2):
            return "\n".join(cell_text(line).removesuffix("\n") for line in value)
    return cell_text(value)


def make_row(line: int, cells: Sequence[object], columns: dict[str, int]) -> Row:
    try:
        values = {
            field: _field_text(field, cells[index]) if index < len(cells) else ""
            for field, index in columns.items()
        }
    except Unreadable as error:
        return Row(line, problem=error)
    get = values.get
    return Row(line, get("text"), get("path"), get("author"), get("id"), get("work"))
