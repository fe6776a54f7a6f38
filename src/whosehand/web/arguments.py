"""The words that give the command the very texts that the page lists.

The user's own files are named only if reading them as the command would gives those texts.
Otherwise the texts are written to a table, which the user can download.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from whosehand.corpus import Corpus, Document, Source
from whosehand.errors import InputError, OptionError
from whosehand.reading import Role, read_corpus
from whosehand.web.additions import Addition
from whosehand.web.problems import beside


@dataclass(frozen=True)
class Wanted:
    """The texts that one argument of the command must give."""

    name: str
    role: Role
    additions: Sequence[Addition]
    documents: Sequence[Document]
    is_one_word: bool = False
    last: str = ""
    """The path whose texts come after the others'."""

    @property
    def paths(self) -> list[str]:
        paths = (path for addition in self.additions for path in addition.paths)
        return sorted(paths, key=lambda path: (path == self.last, path))


@dataclass(frozen=True)
class Argument:
    words: list[str]
    corpus: Corpus
    """What the command reads from those words."""
    table: bytes | None = None
    """The file that the one word names, if it is not the user's own."""
    origins: list[Source] = field(default_factory=list)
    """The files from which that table was made."""


class Arguments:
    """Finds a case's arguments, and reads nothing again for texts that have not changed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._found: dict[str, tuple[object, Argument | None]] = {}

    def of(self, wanted: Sequence[Wanted]) -> tuple[dict[str, Argument], dict[str, Any]]:
        """Each argument by its name, and the reading options, which hold for them all."""
        additions = [addition for one in wanted for addition in one.additions]
        options = {k: v for addition in additions for k, v in addition.options.items()}
        own = dict(self._own(wanted, options))
        if options and len(own) < len(wanted):
            options, own = {}, dict(self._own(wanted, {}))
        taken = [path for addition in additions for path in addition.paths]
        return {one.name: own.get(one.name) or self._table(one, taken) for one in wanted}, options

    def _own(
        self, wanted: Sequence[Wanted], options: Mapping[str, Any]
    ) -> Iterator[tuple[str, Argument]]:
        taken: dict[str, str] = {}
        for one in wanted:
            digests = {p.casefold(): a.digest for a in one.additions for p in a.paths}
            # One folder cannot hold two different things of one name.
            is_clash = any(taken.get(path, digest) != digest for path, digest in digests.items())
            if is_clash or len(digests) < len(one.paths):
                continue
            state = (one.role, [a.digest for a in one.additions], one.documents, options)
            slot = f"{one.name} {bool(options)}"
            if slot not in self._found or self._found[slot][0] != state:
                self._found[slot] = state, self._read_own(one, options)
            if argument := self._found[slot][1]:
                taken |= digests
                yield one.name, argument

    def _read_own(self, one: Wanted, options: Mapping[str, Any]) -> Argument | None:
        tries = [one.paths]
        if one.is_one_word and len(one.paths) > 1:
            # A table of files, or the folder beside it, can stand for both.
            is_pair = len(one.paths) == 2 and len(one.additions) == 1
            tries = [[path] for path in one.paths] if is_pair else []
        with TemporaryDirectory(dir=self._folder) as desk:
            for addition in one.additions if tries else ():
                shutil.copytree(addition.folder, desk, copy_function=os.link, dirs_exist_ok=True)
            for paths in tries:
                with suppress(InputError, OptionError):
                    given = list(map(Path, paths))
                    read = read_corpus(given, role=one.role, confine_to=Path(desk), **options)
                    if _essence(read.documents, one.role) == _essence(one.documents, one.role):
                        return Argument([f"./{p}" if p[0] in "-~" else p for p in paths], read)
        return None

    def _table(self, one: Wanted, taken: Sequence[str]) -> Argument:
        name = free_name(f"{one.name}.jsonl", taken)
        table = "".join(json.dumps(_record(d, one.role)) + "\n" for d in one.documents).encode()
        with TemporaryDirectory(dir=self._folder) as desk:
            Path(desk, name).write_bytes(table)
            with beside(one.name):
                corpus = read_corpus(Path(name), role=one.role, confine_to=Path(desk))
        origins = [Source(*file) for addition in one.additions for file in addition.files.items()]
        return Argument([name], corpus, table, origins)


def free_name(name: str, taken: Collection[str]) -> str:
    """`name`, numbered if need be. Letter case is no difference on every disk."""
    path, folded = PurePath(name), {other.casefold() for other in taken}
    names = (f"{path.stem} ({number}){path.suffix}" if number > 1 else name for number in count(1))
    return next(name for name in names if name.casefold() not in folded)


def _essence(documents: Sequence[Document], role: Role) -> list[object]:
    if role == "questioned":
        return [(d.id, d.text, d.claimed) for d in documents]
    works: dict[str, int] = {}
    return [(d.id, d.text, d.author, works.setdefault(d.work, len(works))) for d in documents]


def _record(document: Document, role: Role) -> dict[str, str]:
    author = (document.claimed if role == "questioned" else document.author) or ""
    # Reading puts the author before the work again.
    work = "" if document.work == document.id else document.work.removeprefix(f"{author}/")
    return {"id": document.id, "author": author, "work": work, "text": document.text}
