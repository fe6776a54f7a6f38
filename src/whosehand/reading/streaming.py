"""One very large plain text, a block at a time."""

import codecs
import hashlib
import os
import unicodedata
from collections.abc import Generator, Iterator
from pathlib import Path

from whosehand.corpus import Finding, Source
from whosehand.reading.collector import Collector
from whosehand.reading.formats import is_plain
from whosehand.reading.places import Disk, File
from whosehand.reading.problems import MB, Unreadable
from whosehand.reading.request import Request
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


class StreamedText:
    """Normalised blocks that add up to a file's text."""

    def __init__(self, file: File, encoding: str | None) -> None:
        self._file, self._encoding = file, encoding
        self.findings: list[Finding] = []
        self.sources: list[Source] = []
        """Like `findings`, filled in once the last block has been read."""

    def __iter__(self) -> Iterator[str]:
        file, digest = self._file, hashlib.sha256()

        def hashed() -> Iterator[bytes]:
            for piece in _pieces(file):
                digest.update(piece)
                yield piece

        try:
            chosen = _encoding_of(file, self._encoding)
            had_stray_bytes = yield from _blocks(hashed(), chosen)
        except Unreadable as error:
            raise error.naming(file.name) from error
        collector = Collector(Request("any", self._encoding), Disk())
        if chosen != DAMAGED_UTF8 or had_stray_bytes:
            collector.note_encoding(file.name, chosen)
        self.findings = collector.remarks()
        self.sources = [Source(file.name, digest.hexdigest())]


def stream_text(path: object, encoding: str | None = None) -> StreamedText | None:
    """The text of one large plain file; else None."""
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
    return StreamedText(file, codec_name(encoding)) if is_plain(file.suffix, start) else None


def _blocks(pieces: Iterator[bytes], encoding: str) -> Generator[str, None, bool]:
    """Returns whether the text holds U+FFFD, which stands for bytes that could not be read."""
    rest, is_damaged = "", False
    try:
        for piece in codecs.iterdecode(pieces, *codec_arguments(encoding)):
            is_damaged = is_damaged or "\ufffd" in piece
            rest += piece.replace("\ufeff", "")
            if cut := _last_safe_cut(rest):
                yield normalised(rest[:cut])
                rest = rest[cut:]
    except UnicodeError as error:
        raise undecodable(encoding) from error
    if rest:
        yield normalised(rest)
    return is_damaged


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
