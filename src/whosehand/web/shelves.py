"""The files that were added for one purpose, kept under the user's own names."""

import filecmp
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePath
from typing import Any

from whosehand.corpus import Corpus
from whosehand.errors import InputError
from whosehand.reading import Role, read_corpus
from whosehand.web.problems import Problem


@dataclass(frozen=True)
class Entry:
    """A file or a folder, as it was dropped."""

    given_name: str
    is_folder: bool
    files: int
    size: int


class Shelf:
    def __init__(self, name: str, role: Role, case_folder: Path) -> None:
        self.name = name
        self.role = role
        self.folder = case_folder / name / name
        """Nested, so that reading can be confined to it or to a folder that holds only it."""
        self.entries: dict[str, Entry] = {}
        self.is_sample = False
        self.version = 0
        """Rises whenever the texts may have changed."""
        self.corpus: Corpus | None = None
        self.problem = ""
        self._read_as: object = None

    @property
    def size(self) -> int:
        return sum(entry.size for entry in list(self.entries.values()))

    def take(self, staging: Path) -> None:
        """Move in what `staging` holds. A different file of the same name replaces nothing."""
        self.drop_sample()
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(staging.iterdir()):
            namesakes = [n for n, entry in self.entries.items() if entry.given_name == path.name]
            if not any(_are_alike(path, self.folder / name) for name in namesakes):
                sizes = [file.stat().st_size for file in _files(path)]
                entry = Entry(path.name, path.is_dir(), len(sizes), sum(sizes))
                name = free_name(path.name, self.entries)
                path.rename(self.folder / name)
                self.entries[name] = entry
                self._changed()
        shutil.rmtree(staging)

    def remove(self, names: Collection[str]) -> None:
        for name in [name for name in self.entries if name in names]:
            if self.entries.pop(name).is_folder:
                shutil.rmtree(self.folder / name)
            else:
                (self.folder / name).unlink()
            self.is_sample = False
            self._changed()

    def drop_sample(self) -> None:
        if self.is_sample:
            self.remove(list(self.entries))

    def refresh(self, reading: Mapping[str, Any]) -> None:
        """Read the files, unless they have been read in this way."""
        if self._read_as != reading:
            self._changed()
            try:
                self.corpus = self._read(reading) if self.entries else None
            except InputError as error:
                self.problem = str(error)
            self._read_as = reading

    def require_corpus(self) -> Corpus:
        if self.corpus is None:
            if self.problem:
                raise Problem(self.name, "Mend or remove what cannot be read, and ask again.")
            raise Problem(self.name, f"Add the {self.name} texts first.")
        return self.corpus

    def arguments(self) -> list[str]:
        """The words that give these texts to the command."""
        return [f"./{name}" if name.startswith("-") else name for name in self.entries]

    def notes(self) -> list[str]:
        """What the user must do before those words work."""
        return [
            f"{name} is the later {entry.given_name} that you added. Rename it so."
            for name, entry in self.entries.items()
            if name != entry.given_name
        ]

    def _read(self, reading: Mapping[str, Any]) -> Corpus:
        paths = list(map(Path, self.entries))
        return read_corpus(paths, role=self.role, confine_to=self.folder, **reading)

    def _changed(self) -> None:
        self.version += 1
        self.corpus, self.problem, self._read_as = None, "", None


def free_name(name: str, taken: Collection[str]) -> str:
    """`name`, numbered if need be. Letter case is no difference on every disk."""
    path, folded = PurePath(name), {other.casefold() for other in taken}
    names = (f"{path.stem} ({number}){path.suffix}" if number > 1 else name for number in count(1))
    return next(name for name in names if name.casefold() not in folded)


def _files(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


def _are_alike(first: Path, second: Path) -> bool:
    mine, theirs = _files(first), _files(second)
    return len(mine) == len(theirs) and all(
        a.relative_to(first) == b.relative_to(second) and filecmp.cmp(a, b, shallow=False)
        for a, b in zip(mine, theirs, strict=True)
    )
