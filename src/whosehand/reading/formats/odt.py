"""OpenDocument texts: the body as it reads with all tracked changes accepted."""

from whosehand.reading.archives import Archive
from whosehand.reading.formats.prose import Element, Kind, prose
from whosehand.reading.formats.trees import parse_xml, read_part
from whosehand.reading.problems import Unreadable

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_MOST_SPACES = 100
_KINDS: dict[str, Kind | str] = {
    "p": Kind.PARAGRAPH,
    "h": Kind.PARAGRAPH,
    "line-break": Kind.BREAK,
    "tab": "\t",
    **dict.fromkeys(("note", "annotation", "tracked-changes", "ruby-text", "number"), Kind.SKIP),
    **dict.fromkeys(("frame", "custom-shape", "table-of-content", "forms"), Kind.SKIP),
}


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    archive = Archive(data)
    manifest = "META-INF/manifest.xml"
    if manifest in archive and b"encryption-data" in read_part(archive, manifest):
        raise Unreadable("is encrypted", "Save a copy without the password.")
    return body_text(parse_xml(read_part(archive, "content.xml"))), None


def body_text(root: Element) -> str:
    return prose(root.find("{*}body"), _rule)


def _rule(element: Element, name: str) -> Kind | str:
    if name == "s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    return _KINDS.get(name, Kind.INLINE)
