"""From an upload to files in a folder of their own."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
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
    try:
        async with request.form(max_files=MOST_FILES, max_fields=10) as form:
            files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
            return await run_in_threadpool(_stored, files, folder, place)
    except HTTPException as error:
        raise Problem(place, f"Nothing was added: {error.detail}") from error
    except ClientDisconnect as error:
        raise Problem(place, "Nothing was added, since the copying was cancelled.") from error
    except OSError as error:
        raise Problem(place, f"Nothing was added: {error.strerror}.", 507) from error


def _stored(files: Sequence[UploadFile], folder: Path, place: str) -> Path:
    named = [(_parts(file.filename or "", place), file) for file in files]
    visible = [(parts, file) for parts, file in named if not any(map(is_hidden, parts))]
    if not visible:
        raise Problem(place, "There are no files in that. Choose a folder that holds texts.")
    folder.mkdir(exist_ok=True)
    staging = Path(mkdtemp(dir=folder))
    for parts, file in visible:
        target = staging.joinpath(*parts)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as stream:
                shutil.copyfileobj(file.file, stream)
        except (OSError, UnicodeError) as error:
            shutil.rmtree(staging)
            cause = error.strerror if isinstance(error, OSError) else "its name cannot be encoded"
            message = f"Nothing was added, since {'/'.join(parts)} cannot be stored: {cause}."
            raise Problem(place, f"{message} Rename it, or add it on its own.") from error
    return staging


def _parts(filename: str, place: str) -> list[str]:
    """The page percent-encodes each path, since browsers would alter quotation marks."""
    name = unquote(filename)
    parts = name.replace("\\", "/").split("/")
    is_unsafe = "\0" in name or (os.name == "nt" and ":" in name)
    if is_unsafe or len(parts) > MAX_FOLDER_DEPTH or not all(part.strip(". ") for part in parts):
        raise Problem(place, f"Nothing was added, since {name!r} is not a usable name. Rename it.")
    return parts
