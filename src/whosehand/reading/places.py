"""Where files live: on disk, perhaps confined to one folder, or in a zip."""

import hashlib
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, NamedTuple, Protocol

from whosehand.corpus import Source
from whosehand.reading.names import is_hidden, suffix_of
from whosehand.reading.problems import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_FOLDER_DEPTH,
    Unreadable,
    refuse_above,
)

Parts = tuple[str, ...]


class Place(Protocol):
    def open(self, path: PurePath) -> IO[bytes]: ...

    def walk(self, folder: PurePath, depth: int | None = None) -> list[Parts]:
        """The visible files under `folder` in sorted order. Those below `depth` may be left out."""

    def find(self, folder: File, reference: str) -> File | None:
        """The file that a table in `folder` names."""


class File(NamedTuple):
    """A file or a folder."""

    name: str
    """What the user calls it."""
    path: PurePath
    place: Place

    @property
    def suffix(self) -> str:
        return suffix_of(self.path.name)

    @property
    def parent(self) -> File:
        name = self.name.replace(os.sep, "/").rstrip("/")
        return File(name[: name.rfind("/") + 1], self.path.parent, self.place)

    def child(self, *parts: str) -> File:
        joint = "/" if self.name and not self.name.endswith(("/", os.sep)) else ""
        return File(self.name + joint + "/".join(parts), self.path.joinpath(*parts), self.place)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _os_errors(), self.place.open(self.path) as stream:
            yield stream

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read()

    def pieces(self, size: int) -> Iterator[bytes]:
        with self.open() as stream:
            while piece := stream.read(size):
                yield piece

    def source(self) -> Source:
        """Its name and digest, for a file that is never held whole."""
        digest = hashlib.sha256()
        for piece in self.pieces(1 << 20):
            digest.update(piece)
        return Source(self.name, digest.hexdigest())


@contextmanager
def _os_errors() -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Unreadable("does not exist", "Check the path.") from error
    except OSError as error:
        raise Unreadable(
            f"cannot be opened: {error.strerror}", "Check the path and its permissions."
        ) from error


class Disk:
    """The file system, or the part of it under `confine_to`."""

    def __init__(self, confine_to: Path | None = None) -> None:
        self.root = None if confine_to is None else Path(confine_to).absolute()
        self._real_root = self.root and Path(os.path.realpath(self.root))
        self._piped: dict[PurePath, bytes] = {}

    def file(self, given: str) -> File:
        if self.root is None:
            is_home = given.startswith(("~/", "~\\"))
            return File(given, Path(given).expanduser() if is_home else Path(given), self)
        path = self.root / given
        if not path.is_relative_to(self.root):
            return File(path.name, path, self)
        name = path.relative_to(self.root).as_posix()
        return File("" if name == "." else name, path, self)

    def allows(self, path: PurePath) -> bool:
        if self.root is None or self._real_root is None:
            return True
        # By name first: merely resolving a network path would contact its host.
        is_under = path.is_relative_to(self.root) or path.is_relative_to(self._real_root)
        return is_under and Path(os.path.realpath(path)).is_relative_to(self._real_root)

    def check(self, path: PurePath) -> None:
        if not self.allows(path):
            raise Unreadable("points outside the files that were given", "Include the file itself.")

    def is_folder(self, path: PurePath) -> bool:
        return self.allows(path) and os.path.isdir(path)  # noqa: PTH112 (it never raises)

    def is_file(self, path: PurePath) -> bool:
        return self.allows(path) and os.path.isfile(path)  # noqa: PTH113

    def open(self, path: PurePath) -> IO[bytes]:
        self.check(path)
        if path in self._piped:
            return io.BytesIO(self._piped[path])
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("is not an ordinary file", "Remove it, or name a file.")
        refuse_above(MAX_FILE_BYTES, status.st_size)
        return Path(path).open("rb")

    def drain(self, file: File) -> bytes | None:
        """What standard input or a named pipe holds, or None for any other file."""
        if self.root is not None:
            return None
        with _os_errors():
            if file.name == "-":
                if sys.stdin is None or sys.stdin.closed:
                    raise Unreadable("is standard input, which is closed", "Name a file instead.")
                stream = getattr(sys.stdin, "buffer", None)
                return _bounded(stream) if stream else sys.stdin.read().encode("utf-8", "replace")
            if not Path(file.path).is_fifo():
                return None
            with Path(file.path).open("rb") as stream:
                return _bounded(stream)

    def hold(self, file: File, data: bytes, suffix: str) -> File:
        """Keep what was drained from `file`, since it can be read only once."""
        held = file._replace(path=file.path.with_name(file.path.name + suffix))
        self._piped[held.path] = data
        return held

    def walk(self, folder: PurePath, depth: int | None = None) -> list[Parts]:
        found: list[Parts] = []
        with _os_errors():
            self._descend(Path(folder), (), (os.path.realpath(folder),), depth, found)
        return sorted(found)

    def _descend(
        self, folder: Path, parts: Parts, above: Parts, depth: int | None, found: list[Parts]
    ) -> None:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not is_hidden(entry.name)]
        for entry in entries:
            below = (*parts, entry.name)
            if entry.is_file(follow_symlinks=False) or not self.is_folder(folder / entry.name):
                found.append(below)
            elif len(below) != depth and (real := os.path.realpath(entry)) not in above:
                try:
                    self._descend(folder / entry.name, below, (*above, real), depth, found)
                except PermissionError:
                    found.append(below)  # Opening it will name it among the bad files.
            refuse_sprawl(len(found), len(below))

    def find(self, folder: File, reference: str) -> File | None:
        beside = folder.path / reference
        self.check(beside)
        if self.is_file(beside):
            is_absolute = PurePath(reference).is_absolute()
            return self.file(reference) if is_absolute else folder.child(reference)
        return None


def refuse_sprawl(files: int, depth: int) -> None:
    if files > MAX_FILES:
        raise Unreadable(
            f"holds more than the limit of {MAX_FILES:,} files", "Put the texts in one table."
        )
    if depth > MAX_FOLDER_DEPTH:
        raise Unreadable(
            f"has folders nested past the limit of {MAX_FOLDER_DEPTH}", "Flatten its folders."
        )


def _bounded(stream: IO[bytes]) -> bytes:
    held = io.BytesIO()
    while piece := stream.read(1 << 20):
        held.write(piece)
        refuse_above(MAX_FILE_BYTES, held.tell())
    return held.getvalue()
