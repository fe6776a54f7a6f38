"""What a corpus argument is: paths, raw texts, a mapping or a data frame."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from whosehand.corpus import Corpus
from whosehand.errors import InputError
from whosehand.files import StrPath
from whosehand.reading.names import READ_SUFFIXES, suffix_of


class DataFrame(Protocol):
    """A pandas or polars data frame, or a pyarrow table."""

    @property
    def columns(self) -> Any: ...


type CorpusLike = (
    StrPath | Sequence[StrPath] | Mapping[str, StrPath | Sequence[StrPath]] | DataFrame | Corpus
)

_LONGEST_PATH = 1024
_MOST_SPACES = 12
"""With more, a string is a text, even one that opens with a date or ends in a file name."""
_PATH_START = r"(\.{1,2}|~|[A-Za-z]:)[/\\]|/\w+/"
_PATH_SIGN = r"[/\\]|^\*|\w[-_][\d*?\[]|\w_\w|\w\.[A-Za-z][A-Za-z0-9]{1,4}$"


def rereadable(source: CorpusLike) -> CorpusLike:
    """An iterator, such as Path.glob gives, can be gone through only once."""
    return list(source) if isinstance(source, Iterator) else source


def describe(source: CorpusLike) -> tuple[str, ...]:
    """The command-line words for `source`: its paths, or a placeholder for texts in memory."""
    if isinstance(source, Corpus | Mapping) or is_frame(source):
        return ("TEXTS",)
    items = items_of(source)
    return tuple(os.fspath(item) for item in items) if are_paths(source, items) else ("TEXTS",)


def is_frame(source: object) -> bool:
    return hasattr(type(source), "columns")


def items_of(source: object) -> list[StrPath]:
    """The paths or texts of a lone one, or of a list."""
    if isinstance(source, str | os.PathLike):
        return [source]
    is_list = isinstance(source, Iterable) and not isinstance(source, bytes | Mapping)
    items: list[Any] = list(source) if is_list else [source]  # type: ignore[call-overload]
    for item in items:
        if not isinstance(item, str | os.PathLike):
            raise InputError(
                f"Cannot read texts from a value of type {type(item).__name__}. Give a path, "
                "a list of paths or of texts, {author: [texts]} or a data frame."
            )
    return sorted(items, key=os.fspath) if isinstance(source, set | frozenset) else items


def are_paths(source: object, items: Sequence[StrPath]) -> bool:
    """A lone string is a path. A list holds paths if any item is, or looks like, a path."""
    if isinstance(source, str | os.PathLike):
        return True
    path = next((item for item in items if _is_path(item)), None)
    if path is not None and any(map(_is_prose, items)):
        raise InputError(
            f"The list holds texts, but {os.fspath(path)!r} looks like a path. "
            'Give only paths, or give the texts as {"name": [texts]}.'
        )
    return path is not None


def _is_path(item: StrPath) -> bool:
    if not isinstance(item, str) or item == "-" or looks_like_path(item):
        return True
    return len(item) <= _LONGEST_PATH and any(map(str.isalnum, item)) and os.path.lexists(item)


def _is_prose(item: StrPath) -> bool:
    if not isinstance(item, str):
        return False
    return "\n" in item or ((len(item) > 255 or item.count(" ") > 5) and not _is_path(item))


def looks_like_path(text: str) -> bool:
    """One line with a document's extension, or one word with the marks of a file name."""
    if len(text) > _LONGEST_PATH or "\n" in text or text.count(" ") > _MOST_SPACES or "://" in text:
        return False
    if suffix_of(text) in READ_SUFFIXES or re.match(_PATH_START, text):
        return True
    if re.search(r"[。、，！？]|^[@#]", text):
        return False
    is_one_word = len(text.split()) == 1
    return bool(
        re.search(_PATH_SIGN if is_one_word else r"^(?!\d+/\d)[\w.-]+[/\\].*\w$|\w/$", text)
    )


def refuse_text_as_path(path: str) -> None:
    is_unfit = not path or "\n" in path or "\0" in path or len(path) > 4 * _LONGEST_PATH
    is_prose = path.count(" ") > _MOST_SPACES // 2 and not re.search(r"[/\\*]", path)
    if is_unfit or (is_prose and suffix_of(path) not in READ_SUFFIXES and not _is_path(path)):
        raise InputError(
            f"{path[:40]!r} is not a path. To give a text itself, put it in a list: [text]."
        )
