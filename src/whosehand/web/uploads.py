"""From an upload to files in a folder of their own."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import IO
from urllib.parse import unquote

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request

from whosehand.reading.names import is_hidden
from whosehand.reading.problems import MAX_FOLDER_DEPTH, MB
from whosehand.web.problems import Problem

MOST_BYTES = 500 * MB
"""For all the files of one case."""
MOST_FILES = 20_000
"""For one upload."""
TOO_MUCH = (
    f"That is over the page's limit of {MOST_BYTES // MB} MB in all, or {MOST_FILES:,} files at "
    "once, so nothing was added. Add fewer files, or use the whosehand command."
)


def require_length(request: Request, most: int, place: str, message: str) -> None:
    """Refuse a long body before reading it. The server reads no more than was declared."""
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers:
        raise Problem(place, "The request must state its length.", 411)
    if int(length) > most:
        raise Problem(place, message, 413)


async def received(request: Request, folder: Path, held: int, place: str) -> Path:
    """A new folder within `folder` that has all the request's files, if `held` leaves room."""
    require_length(request, MOST_BYTES - held, place, TOO_MUCH)
    boundary = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary")
    with _receiving(folder, place) as receiver:
        if boundary:
            parser = receiver.parser(boundary)
            async for piece in request.stream():
                await run_in_threadpool(parser.write, piece)
        if not (receiver.is_whole and receiver.files):
            raise Problem(place, "There are no files in that. Choose a folder that holds texts.")
        return receiver.staging


class _Receiver:
    """Writes each file as it arrives. Starlette's parser would hold all the large ones open."""

    def __init__(self, staging: Path, place: str) -> None:
        self.staging = staging
        self.files = 0
        self.is_whole = False
        self._place = place
        self._header = bytearray()
        self._name = ""
        self._stream: IO[bytes] | None = None

    def parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_header_value": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_end": self._read_header,
                "on_headers_finished": self._open,
                "on_part_data": self._write,
                "on_part_end": self.close,
                "on_end": lambda: setattr(self, "is_whole", True),
            },
        )

    def close(self) -> None:
        stream, self._stream, self._name = self._stream, None, ""
        if stream:
            stream.close()

    def _read_header(self) -> None:
        if name := parse_options_header(bytes(self._header))[1].get(b"filename"):
            # The page percent-encodes each path, since browsers would alter quotation marks.
            self._name = unquote(name)
        self._header.clear()

    def _open(self) -> None:
        parts = _parts(self._name, self._place) if self._name else []
        if not parts or any(map(is_hidden, parts)):
            return
        self.files += 1
        if self.files > MOST_FILES:
            raise Problem(self._place, TOO_MUCH, 413)
        target = self.staging.joinpath(*parts)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            self._stream = target.open("xb")
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "its name cannot be encoded"
            message = f"Nothing was added, since {self._name} cannot be stored: {cause}."
            raise Problem(self._place, f"{message} Rename it, or add it on its own.") from error

    def _write(self, data: bytes, start: int, end: int) -> None:
        if self._stream:
            self._stream.write(data[start:end])


@contextmanager
def _receiving(folder: Path, place: str) -> Iterator[_Receiver]:
    """An upload is stored whole or not at all."""
    try:
        receiver = _Receiver(Path(mkdtemp(dir=folder)), place)
        try:
            yield receiver
        except BaseException:
            with suppress(OSError):
                receiver.close()
            shutil.rmtree(receiver.staging, ignore_errors=True)
            raise
    except FormParserError as error:
        raise Problem(place, f"Nothing was added: {error}") from error
    except ClientDisconnect as error:
        raise Problem(place, "Nothing was added, since the copying was cancelled.") from error
    except OSError as error:
        raise Problem(place, f"Nothing was added: {error.strerror}.", 507) from error


def _parts(name: str, place: str) -> list[str]:
    parts = name.replace("\\", "/").split("/")
    is_unsafe = "\0" in name or (os.name == "nt" and ":" in name)
    if is_unsafe or len(parts) > MAX_FOLDER_DEPTH or not all(part.strip(". ") for part in parts):
        raise Problem(place, f"Nothing was added, since {name!r} is not a usable name. Rename it.")
    return parts
