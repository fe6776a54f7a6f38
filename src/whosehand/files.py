"""Writing files and folders: whole or not at all, and never over what a user made."""

import os
import re
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from whosehand.corpus import Source
from whosehand.errors import InputError

StrPath = str | os.PathLike[str]

_OPENING_BYTES = 2048


class Output(NamedTuple):
    """A kind of file that is written. Only an earlier one of its kind may be replaced."""

    name: str
    opening: bytes
    """A regular expression for how such a file starts."""

    def opens(self, data: bytes) -> bool:
        return re.match(self.opening, data[:_OPENING_BYTES], re.DOTALL) is not None


MODEL = Output("model", rb"\x89whosehand")
REPORT = Output("report", rb'.{0,512}<meta name="generator" content="whosehand">')


def refuse_loss(path: StrPath, kind: Output | None, inputs: Iterable[Source] = ()) -> None:
    """Raise if writing `path` would destroy anything but an earlier output of this kind."""
    if os.fspath(path).endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{path} is a folder. Name a file for the output.", file=path)
    with _errors(path):
        if (status := _status(path)) is None or not stat.S_ISREG(status.st_mode):
            return
        if any(os.path.samestat(status, other) for other in _statuses(inputs)):
            raise InputError(
                f"{path} is one of the inputs. Choose another name for the output.", file=path
            )
        with Path(path).open("rb") as stream:
            opening = stream.read(_OPENING_BYTES)
    if opening and not (kind and kind.opens(opening)):
        what = f", is not an earlier {kind.name}," if kind else ""
        raise InputError(
            f"{path} exists{what} and would be lost. "
            "Give the output a name of its own, or remove that file first.",
            file=path,
        )
    if not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only. Choose another name for the output.", file=path)


def refuse_inside(folder: Path, inputs: Iterable[str]) -> None:
    """Raise if files written into `folder` would be read with one of the inputs next time."""
    target = Path(os.path.realpath(folder))
    for name in inputs:
        if os.path.lexists(name) and target.is_relative_to(os.path.realpath(name)):
            raise InputError(
                f"{folder} lies inside the input {name}, and its files would become part of the "
                "corpus. Name a folder outside it.",
                file=folder,
            )


@contextmanager
def writing(
    path: StrPath, inputs: Iterable[Source] = (), kind: Output | None = None
) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once the block has finished.

    A symbolic link is followed, and a pipe or a device is written to.
    """
    refuse_loss(path, kind, inputs)
    with _errors(path):
        if (status := _status(path)) and not stat.S_ISREG(status.st_mode):
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        with _drafts(target.parent) as drafts:
            with (drafts / target.name).open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _settle(drafts / target.name, target)


def write_text(
    path: StrPath, text: str, inputs: Iterable[Source] = (), kind: Output | None = None
) -> None:
    """Write `text` as UTF-8."""
    with writing(path, inputs, kind) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))


class FolderDraft(NamedTuple):
    """The files of a folder, which lie out of sight at `path` until all have been written."""

    path: Path
    folder: Path
    inputs: Iterable[Source]

    def open(self, name: StrPath, kind: Output | None = None) -> BinaryIO:
        refuse_loss(self.folder / name, kind, self.inputs)
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        return (self.path / name).open("xb")

    def write_text(self, name: StrPath, text: str, kind: Output | None = None) -> None:
        with self.open(name, kind) as stream:
            stream.write(text.encode("utf-8", "backslashreplace"))


@contextmanager
def writing_folder(folder: StrPath, inputs: Iterable[Source] = ()) -> Iterator[FolderDraft]:
    """Write files that appear in `folder` together, once the block has finished."""
    with _errors(folder):
        target = Path(os.path.realpath(folder))
        if target.exists() and not target.is_dir():
            raise InputError(f"{folder} is a file. Name a folder for the output.", file=folder)
        # A folder that exists may be a mount point, or lie in one that cannot be written.
        with _drafts(target if target.exists() else target.parent) as drafts:
            draft = drafts / (target.name or "draft")
            draft.mkdir()
            yield FolderDraft(draft, Path(folder), inputs)
            try:
                _settle(draft, target)
            except KeyboardInterrupt:
                if draft.exists():
                    _settle(draft, target)  # Only renaming is left, and half of it would mislead.
                raise


@contextmanager
def _drafts(beside: Path) -> Iterator[Path]:
    """A private folder on the target's file system, with a name that the reader passes over."""
    beside.mkdir(parents=True, exist_ok=True)
    drafts = beside / f".whosehand-{os.urandom(6).hex()}.tmp"
    try:
        drafts.mkdir(0o700 if os.name == "posix" else 0o777)  # Windows would keep it on the files
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _settle(draft: Path, target: Path) -> None:
    """Move a finished file or folder into place. A file keeps the access of the one it replaces."""
    status = _status(target)
    if status and draft.is_dir():
        for child in sorted(draft.iterdir()):
            _settle(child, Path(os.path.realpath(target / child.name)))
    elif status and not stat.S_ISREG(status.st_mode):
        target.write_bytes(draft.read_bytes())
    else:
        if status:
            with suppress(OSError, AttributeError):  # Not every user or system may.
                os.chown(draft, -1, status.st_gid)
                os.chown(draft, status.st_uid, -1)
            with suppress(OSError):  # Some file systems have no modes.
                draft.chmod(stat.S_IMODE(status.st_mode))
        draft.replace(target)


def _status(path: StrPath) -> os.stat_result | None:
    try:
        return Path(path).stat()
    except FileNotFoundError:
        return None


def _statuses(inputs: Iterable[Source]) -> Iterator[os.stat_result]:
    for source in inputs:
        with suppress(OSError, ValueError):
            yield Path(source.name).stat()


@contextmanager
def _errors(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Choose a writable folder with room in it.",
            file=path,
        ) from error
