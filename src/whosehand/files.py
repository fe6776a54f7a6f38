"""Writing files: whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from whosehand.corpus import Source
from whosehand.errors import InputError

StrPath = str | os.PathLike[str]


def refuse_inputs(targets: Iterable[StrPath], inputs: Iterable[Source]) -> None:
    """Raise if any target is one of the files that were read, under whatever name."""
    existing = {identity: path for path in targets if (identity := _identity(path))}
    if not existing:
        return
    for source in inputs:
        if (path := existing.get(_identity(source.name) or (0, 0))) is not None:
            raise InputError(f"{path} is one of the inputs. Choose another name for the output.")


def _identity(path: StrPath) -> tuple[int, int] | None:
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


@contextmanager
def writing(path: StrPath, inputs: Iterable[Source] = ()) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once the block has finished."""
    refuse_inputs([path], inputs)
    target = Path(path)
    draft = target.parent / f".whosehand-{os.urandom(6).hex()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            yield stream
        draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {target}: {error.strerror}. Choose a file name in a writable folder."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: StrPath, text: str, inputs: Iterable[Source] = ()) -> None:
    """Write `text` as UTF-8."""
    with writing(path, inputs) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))
