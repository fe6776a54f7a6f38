"""The names in a zip. Windows writes them in its old DOS code page, and does not say which."""

import re
import struct
import zlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from zipfile import ZipInfo

from whosehand.reading.text import likely_encodings

_IS_UTF8 = 0x800
_DOS_PAGES = {
    "cp1250": "cp852",
    "cp1251": "cp866",
    "cp1252": "cp850",
    "cp1253": "cp737",
    "cp1254": "cp857",
    "cp1255": "cp862",
    "cp1256": "cp720",
    "cp1257": "cp775",
    "shift_jis": "cp932",
}
_COMMON_PAGES = (
    *("cp850", "cp852", "cp866", "cp737", "cp857", "cp862", "cp720", "cp874"),
    *("cp932", "gb18030", "cp949", "big5hkscs"),
)
_DRAWING = "[\x7f-\x9f\u2500-\u25a0\ue000-\uf8ff]"


def member_names(members: Sequence[ZipInfo], given: str | None) -> tuple[list[str], str | None]:
    """Each member's name, and the code page that was assumed if some did not say."""
    stated = [_stated_name(member) for member in members]
    unclear = [_raw(member) for member, name in zip(members, stated, strict=True) if name is None]
    if not unclear:
        return [name or "" for name in stated], None
    page = _code_page(b"\n".join(unclear), given)
    guessed = (raw.decode(page, "replace") for raw in unclear)
    return [next(guessed) if name is None else name for name in stated], page


def _raw(member: ZipInfo) -> bytes:
    return member.orig_filename.encode("cp437").partition(b"\0")[0]


def _stated_name(member: ZipInfo) -> str | None:
    if member.flag_bits & _IS_UTF8:
        return member.filename
    raw = _raw(member)
    # zipfile takes the name from Info-ZIP's Unicode field, if that has this version and checksum.
    if struct.pack("<BI", 1, zlib.crc32(raw)) in member.extra:
        return member.filename
    with suppress(UnicodeDecodeError):
        return raw.decode("utf-8")  # macOS writes it without the flag that says so.
    return None


def _code_page(names: bytes, given: str | None) -> str:
    """--encoding may name the texts' Windows code page, which goes with one of DOS."""
    own = [page for page in (_DOS_PAGES.get(given or ""), given) if page and "utf" not in page]
    return _best(names, own) or _best(names, likely_encodings(names, _COMMON_PAGES)) or "cp850"


def _best(names: bytes, pages: list[str]) -> str | None:
    faults = {}
    for page in pages:
        with suppress(UnicodeError):
            faults[page] = _faults(names.decode(page))
    return min(faults, key=faults.__getitem__, default=None)


def _faults(names: str) -> int:
    """Names hold no pieces of boxes, and seldom a capital after a small letter."""
    capitals = sum(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(names))
    return capitals + len(re.findall(_DRAWING, names))
