"""One very large plain text, a block at a time."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from whosehand.corpus import Finding, Source
from whosehand.reading.collector import Collector
from whosehand.reading.formats import is_plain
from whosehand.reading.messages.mailboxes import is_mail, opening
from whosehand.reading.places import Disk, File
from whosehand.reading.problems import MB, Unreadable
from whosehand.reading.request import Request
from whosehand.reading.text import choose_encoding, codec_name, decoded, normalised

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
        file = self._file
        try:
            chosen = choose_encoding(lambda: file.pieces(BLOCK_BYTES), self._encoding)
            yield from _blocks(decoded(file.pieces(BLOCK_BYTES), chosen))
            self.sources = [file.source()]
        except Unreadable as error:
            raise error.naming(file.name) from error
        collector = Collector(Request("any", self._encoding), Disk())
        collector.note_encoding(file.name, chosen)
        self.findings = collector.remarks()


def stream_text(path: object, encoding: str | None = None) -> StreamedText | None:
    """The text of one large plain file; else None."""
    if not isinstance(path, str | os.PathLike):
        return None
    file = Disk().file(os.fspath(path))
    try:
        if Path(file.path).stat().st_size <= STREAM_ABOVE_BYTES:
            return None
        start = opening(file)
    except OSError, ValueError:
        return None
    is_text = is_plain(file.suffix, start) and not is_mail(file, start)
    return StreamedText(file, codec_name(encoding)) if is_text else None


def _blocks(pieces: Iterator[str]) -> Iterator[str]:
    rest = ""
    for piece in pieces:
        rest += piece.replace("\ufeff", "")
        if cut := _last_safe_cut(rest):
            yield normalised(rest[:cut])
            rest = rest[cut:]
    if rest:
        yield normalised(rest)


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
