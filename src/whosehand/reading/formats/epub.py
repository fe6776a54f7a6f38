"""EPUB books: the chapters of the spine, in reading order, without front and back matter."""

import posixpath
import re
from urllib.parse import unquote

from whosehand.reading.archives import Archive
from whosehand.reading.formats.html import page_text
from whosehand.reading.formats.trees import parse_xml, read_part
from whosehand.reading.problems import Unreadable, only_pictures
from whosehand.reading.text import decode

_ENCRYPTION = "META-INF/encryption.xml"
_MARKED_MATTER = r"""<body\b[^<>]{0,1000}type=["'][^"'<>]{0,200}\b(front|back)matter\b"""
_PUBLISHERS_PAGE = re.compile(
    r"(?i)[\d_-]*(cover|(half)?[-_]?title(?=[-_]?page)|halftitle|imprint|impressum|colophon|toc"
    r"|contents|(un)?copyright|licen[cs]e|dedication|epigraph|also[-_]?by)([-_]?page)?[\d_-]*"
)
_LONGEST_PAGE = 20_000
"""A licence fits. A longer part that starts with a title page has chapters in it too."""


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    archive = Archive(data)
    container = parse_xml(read_part(archive, "META-INF/container.xml"))
    package_name = container.find(".//{*}rootfile").get("full-path")
    package = parse_xml(read_part(archive, package_name))
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    folder = posixpath.dirname(package_name)
    guide = package.iterfind("{*}guide/{*}reference")
    roles = {_part(folder, entry.get("href", "")): entry.get("type", "") for entry in guide}
    names = []
    for entry in package.iterfind("{*}spine/{*}itemref"):
        item = items[entry.get("idref")]
        is_aside = entry.get("linear") == "no" or "nav" in item.get("properties", "").split()
        if not is_aside and "html" in item.get("media-type", "html"):
            names.append(_part(folder, item.get("href")))
    if not _encrypted(archive).isdisjoint(names):
        raise Unreadable("is encrypted (DRM)", "Use a copy without copy protection.")
    chapters: list[str] = []
    matter: list[str] = []
    for name in dict.fromkeys(names):
        markup = decode(read_part(archive, name), encoding)[0]
        text = page_text(markup)
        # EPUB 3 marks front and back matter. Before it, the guide or the part's name tells.
        called = (roles.get(name, ""), posixpath.splitext(posixpath.basename(name))[0])
        is_named = len(text) <= _LONGEST_PAGE and any(map(_PUBLISHERS_PAGE.fullmatch, called))
        (matter if is_named or re.search(_MARKED_MATTER, markup) else chapters).append(text)
    has_pictures = any(item.get("media-type", "").startswith("image/") for item in items.values())
    if not (text := "".join(chapters) or "".join(matter)) and has_pictures:
        raise only_pictures()
    return text, None


def _part(folder: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(folder, unquote(address)))


def _encrypted(archive: Archive) -> set[str]:
    """The encrypted parts. In a book without DRM these are only fonts."""
    if _ENCRYPTION not in archive:
        return set()
    references = parse_xml(read_part(archive, _ENCRYPTION)).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI")) for reference in references}
