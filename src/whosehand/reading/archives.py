"""Zip files, read in memory: nothing is unpacked to disk, so no path can lead out of one."""

import io
import posixpath
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import PurePath, PurePosixPath
from typing import IO

from whosehand.reading.names import is_hidden
from whosehand.reading.places import File, Parts, refuse_sprawl
from whosehand.reading.problems import (
    MAX_PACKING_RATIO,
    MAX_UNPACKED_BYTES,
    MB,
    Unreadable,
    encrypted,
    parsing,
    refuse_above,
)
from whosehand.reading.zip_names import member_names

_ENCRYPTED = 0x1


class Archive:
    """A zip of a corpus, or the container of a docx, odt, epub or xlsx file."""

    def __init__(self, data: bytes, kind: str = "a zip file", encoding: str | None = None) -> None:
        self._kind = kind
        with parsing(kind):
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        self.unpacked_size = sum(member.file_size for member in members)
        _refuse_unsafe(members, self.unpacked_size, len(data))
        self._members: dict[str, zipfile.ZipInfo] = {}
        names, self.assumed_code_page = member_names(members, encoding)
        for member, written in zip(members, names, strict=True):
            if not written.endswith(("/", "\\")):
                name = _inside(written)
                refuse_sprawl(len(members), name.count("/"))
                if self._members.setdefault(name, member) is not member:
                    raise Unreadable(f"holds two files named {name}", "Pack it again.")

    def __contains__(self, name: str) -> bool:
        return _inside(name) in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def size(self, name: str) -> int:
        return self._members[_inside(name)].file_size

    def read(self, name: str) -> bytes:
        member = self._members[_inside(name)]
        with parsing(self._kind), self._zip.open(member) as stream:
            # With a size, zipfile unpacks no more than the member declares.
            return stream.read(member.file_size + 1)

    def open(self, path: PurePath) -> IO[bytes]:
        return io.BytesIO(self.read(path.as_posix()))

    def walk(self, folder: PurePath, depth: int | None = None) -> list[Parts]:
        start = len(folder.parts)
        paths = (tuple(name.split("/")) for name in self._members)
        return sorted(
            parts[start:]
            for parts in paths
            if parts[:start] == folder.parts and not any(map(is_hidden, parts))
        )

    def find(self, folder: File, reference: str) -> File | None:
        name = _inside(posixpath.join(folder.path.as_posix(), reference))
        top = folder
        for _ in folder.path.parts:
            top = top.parent
        return top.child(*name.split("/")) if name in self._members else None

    def top(self, name: str) -> File:
        return File(name, PurePosixPath(), self)


def _inside(name: str) -> str:
    name = unicodedata.normalize("NFC", posixpath.normpath(name.replace("\\", "/")))
    if name.startswith(("/", "../")) or name[1:3] == ":/" or name == "..":
        raise Unreadable(
            f"has a path that points outside the zip ({name})",
            "Pack the files with paths relative to one folder.",
        )
    return name


def _refuse_unsafe(members: list[zipfile.ZipInfo], unpacked: int, packed: int) -> None:
    refuse_above(MAX_UNPACKED_BYTES, unpacked, "unpacks to")
    if unpacked > max(20 * MB, MAX_PACKING_RATIO * packed):
        raise Unreadable(
            f"unpacks to more than the limit of {MAX_PACKING_RATIO} times its size",
            "If you trust it, unpack it or save it as plain text.",
        )
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise encrypted()
    # Only these two methods can be unpacked a bounded piece at a time.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise Unreadable("is packed by an unusual method", "Unpack it, or pack it with Deflate.")
