"""One very large plain text, a block at a time."""

import codecs
import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from whosehand.reading.formats import is_plain
from whosehand.reading.places import Disk, File
from whosehand.reading.problems import MB, Unreadable
from whosehand.reading.text import (
    DAMAGED_UTF8,
    as_utf8,
    codec_arguments,
    codec_name,
    normalised,
    other_encoding,
    undecodable,
)

STREAM_ABOVE_BYTES = 32 * MB
BLOCK_BYTES = 4 * MB


def stream_text(path: object, encoding: str | None = None) -> Iterator[str] | None:
    """Normalised blocks that add up to the text of one large plain file; else None."""
    if not isinstance(path, str | os.PathLike):
        return None
    file = Disk().file(os.fspath(path))
    try:
        if Path(file.path).stat().st_size <= STREAM_ABOVE_BYTES:
            return None
        with file.open() as stream:
            start = stream.read(4096)
    except (OSError, ValueError):
        return None
    return _blocks(file, codec_name(encoding)) if is_plain(file.suffix, start) else None


def _blocks(file: File, encoding: str | None) -> Iterator[str]:
    try:
        chosen = _encoding_of(file, encoding)
        rest = ""
        try:
            for piece in codecs.iterdecode(_pieces(file), *codec_arguments(chosen)):
                rest += piece.replace("\ufeff", "")
                if cut := _last_safe_cut(rest):
                    yield normalised(rest[:cut])
                    rest = rest[cut:]
        except UnicodeError as error:
            raise undecodable(chosen) from error
        if rest:
            yield normalised(rest)
    except Unreadable as error:
        raise error.naming(file.name) from error


def _pieces(file: File) -> Iterator[bytes]:
    with file.open() as stream:
        while piece := stream.read(BLOCK_BYTES):
            yield piece


def _encoding_of(file: File, encoding: str | None) -> str:
    """Judge by the first piece that is not ASCII, since only that tells encodings apart."""
    pieces = (piece for piece in _pieces(file) if not piece.isascii() or b"\0" in piece)
    sample = next(pieces, None) or next(_pieces(file))
    # The piece may end in the middle of a character, and a later one may hold a stray byte.
    if any(as_utf8(sample[: len(sample) - cut], encoding) is not None for cut in range(4)):
        return DAMAGED_UTF8
    return other_encoding(sample, encoding)


def _last_safe_cut(text: str) -> int:
    """After the last line end, or else before the last character that cannot join its neighbour."""
    # A final "\r" may yet be followed by "\n".
    if cut := max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1:
        return cut
    for cut in range(len(text) - 1, 0, -1):
        is_jamo = "\u1160" <= text[cut] <= "\u11ff"
        if not is_jamo and not unicodedata.category(text[cut]).startswith("M"):
            return cut
    return 0
