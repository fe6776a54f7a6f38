"""File formats: each module has a `read` that takes a file's contents and an encoding,
and returns its prose with the encoding that was used, if the format has one.
"""

import re
from importlib import import_module
from typing import NamedTuple

from whosehand.corpus import Division
from whosehand.files import MODEL, REPORT
from whosehand.reading.names import TABLE_SUFFIXES
from whosehand.reading.problems import (
    MAX_MARKUP_BYTES,
    OLD_OFFICE,
    Unreadable,
    parsing,
    refuse_above,
    refuse_locked_office_file,
)
from whosehand.reading.text import decode
lazy from whosehand.reading.archives import Archive

_FORMATS = {
    "markdown": ("Markdown", ".md .markdown"),
    "html": ("HTML", ".html .htm .xhtml"),
    "tei": ("XML", ".xml .tei"),
    "docx": ("a Word document", ".docx .docm"),
    "odt": ("an OpenDocument text", ".odt"),
    "rtf": ("RTF", ""),
    "epub": ("an EPUB book", ".epub"),
    "pdf": ("a PDF", ".pdf"),
}
"""Each module, with what a message calls its format and the extensions that stand for it."""
_KINDS = {name: kind for name, (kind, _) in _FORMATS.items()}
_BY_SUFFIX = {suffix: name for name, (_, own) in _FORMATS.items() for suffix in own.split()}
_PACKED = ("docx", "odt", "epub")
_PICTURE = rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*"
_ZIP = b"PK\x03\x04"


class Extracted(NamedTuple):
    text: str
    encoding: str | None
    """If the format has one."""
    divisions: tuple[Division, ...] = ()
    scanned_pages: tuple[int, ...] = ()


def is_plain(suffix: str, start: bytes) -> bool:
    is_packed = start.startswith((_ZIP, OLD_OFFICE))
    return (
        not is_packed and suffix not in (*TABLE_SUFFIXES, ".zip") and _format(suffix, start) is None
    )


def extract(data: bytes, suffix: str, encoding: str | None) -> Extracted:
    if not data:
        return Extracted("", None)
    if MODEL.opens(data) or REPORT.opens(data):
        raise Unreadable(
            "is a model or a report that whosehand wrote, and no text to analyse",
            "Keep it out of the corpus. A model serves only as KNOWN, to attribute or verify.",
        )
    if re.match(_PICTURE, data[:16]):
        raise Unreadable("is a picture", "If it is a scan, run it through text recognition (OCR).")
    refuse_locked_office_file(data)
    if data.startswith(OLD_OFFICE):
        raise Unreadable("is an old Word file, or another old Office file", "Save it as .docx.")
    name = _packed_format(data, suffix) if data.startswith(_ZIP) else _format(suffix, data[:1024])
    if name is None:
        return Extracted(*decode(data, encoding))
    if name not in ("pdf", "rtf", *_PACKED):
        refuse_above(MAX_MARKUP_BYTES, len(data))
    elif name in _PACKED and not data.startswith(_ZIP):
        raise Unreadable(f"is not {_KINDS[name]}", "Give it the extension of its true format.")
    module = import_module(f"{__name__}.{name}")
    with parsing(_KINDS[name]):
        return Extracted(*module.read(data, encoding))


def _format(suffix: str, start: bytes) -> str | None:
    """Contents count for more than the extension: Word saves RTF and HTML as .doc."""
    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"{\\rtf"):
        return "rtf"
    if suffix in _BY_SUFFIX or suffix == ".txt":
        return _BY_SUFFIX.get(suffix)
    opening = start.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if opening.startswith((b"<!doctype html", b"<html")):
        return "html"
    return "tei" if re.match(rb"<\?xml\s|<tei[\s>]", opening) else None


def _packed_format(data: bytes, suffix: str) -> str:
    named = _BY_SUFFIX.get(suffix)
    archive = Archive(data, _KINDS[named] if named in _PACKED else "a zip file")
    if any(name.startswith("word/") for name in archive):
        return "docx"
    if "META-INF/container.xml" in archive:
        return "epub"
    if "mimetype" in archive and b"opendocument.text" in archive.read("mimetype"):
        return "odt"
    raise Unreadable(
        "is a packed file, but no Word, OpenDocument or EPUB text",
        "Save its text as .docx or .txt. A zip of texts must end in .zip and hold no other zip.",
    )
