"""Word documents: the body as it reads with all tracked changes accepted."""

from whosehand.reading.archives import Archive
from whosehand.reading.formats.prose import Element, Kind, prose
from whosehand.reading.formats.trees import parse_xml, read_part
from whosehand.reading.problems import Unreadable

_KINDS: dict[str, Kind | str] = {
    "p": Kind.PARAGRAPH,
    "cr": Kind.BREAK,
    "tab": "\t",
    "noBreakHyphen": "\u2011",
    # Properties, deletions, field codes, ruby readings, drawings with their text boxes, formulas.
    **dict.fromkeys(("pPr", "rPr", "sdtPr", "del", "moveFrom", "instrText", "rt"), Kind.SKIP),
    **dict.fromkeys(("drawing", "pict", "object", "Fallback", "oMath"), Kind.SKIP),
}


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    archive = Archive(data)
    relations = parse_xml(read_part(archive, "_rels/.rels"))
    main = next(r.get("Target") for r in relations if r.get("Type").endswith("/officeDocument"))
    root = parse_xml(read_part(archive, main.lstrip("/")))
    text = prose(root, _rule)
    if not text and root.xpath(
        "//*[local-name()='drawing' or local-name()='pict' or local-name()='altChunk']"
    ):
        raise Unreadable(
            "holds only pictures, text boxes or embedded files",
            "Put its text in the body, with text recognition (OCR) if it is a scan.",
        )
    return text, None


def _rule(element: Element, name: str) -> Kind | str:
    if name == "t":
        return str(element.text or "")
    if name == "br":
        return Kind.BLOCK if {"page", "column"} & set(element.attrib.values()) else Kind.BREAK
    if name == "p" and element.find("{*}pPr/{*}rPr/{*}del") is not None:
        return Kind.INLINE  # Its paragraph mark was deleted.
    if name == "r" and element.find("{*}rPr/{*}vanish") is not None:
        hidden = element.find("{*}rPr/{*}vanish").attrib.values()
        return Kind.INLINE if {"0", "false", "off"} & set(hidden) else Kind.SKIP
    if name == "sdt" and element.find("{*}sdtPr/{*}docPartObj") is not None:
        return Kind.SKIP  # A table of contents or a cover page.
    return _KINDS.get(name, Kind.INLINE)
