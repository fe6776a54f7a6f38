"""EPUB books: the chapters of the spine, in reading order."""

import posixpath
from urllib.parse import unquote

from whosehand.reading.archives import Archive
from whosehand.reading.formats.html import page_text
from whosehand.reading.formats.trees import parse_xml, read_part
from whosehand.reading.problems import Unreadable
from whosehand.reading.text import decode

_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    archive = Archive(data)
    container = parse_xml(read_part(archive, "META-INF/container.xml"))
    package_name = container.find(".//{*}rootfile").get("full-path")
    package = parse_xml(read_part(archive, package_name))
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    names = []
    for entry in package.iterfind("{*}spine/{*}itemref"):
        item = items[entry.get("idref")]
        is_aside = entry.get("linear") == "no" or "nav" in item.get("properties", "").split()
        if not is_aside and "html" in item.get("media-type", "html"):
            relative = posixpath.join(posixpath.dirname(package_name), unquote(item.get("href")))
            names.append(posixpath.normpath(relative))
    if not _encrypted(archive).isdisjoint(names):
        raise Unreadable("is encrypted (DRM)", "Use a copy without copy protection.")
    chapters = (decode(read_part(archive, name))[0] for name in dict.fromkeys(names))
    return "".join(map(page_text, chapters)), None


def _encrypted(archive: Archive) -> set[str]:
    """The encrypted parts. In a book without DRM these are only fonts."""
    if _ENCRYPTION not in archive:
        return set()
    references = parse_xml(read_part(archive, _ENCRYPTION)).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI")) for reference in references}
