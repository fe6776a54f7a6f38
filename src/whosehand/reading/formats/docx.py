"""Word documents: the body as it reads with all tracked changes accepted."""

import posixpath
from functools import partial

from whosehand.reading.archives import Archive
from whosehand.reading.formats.prose import Element, Kind, prose
from whosehand.reading.formats.styles import Inherited
from whosehand.reading.formats.symbols import shown
from whosehand.reading.formats.trees import parse_xml, read_part
from whosehand.reading.problems import only_pictures

_MOST_PROPERTIES = 200
_KINDS: dict[str, Kind | str] = {
    "cr": Kind.BREAK,
    "tab": "\t",
    "ptab": "\t",
    "noBreakHyphen": "\u2011",
    # Properties, deletions, field codes, ruby readings, drawings with their text boxes, formulas.
    **dict.fromkeys(("pPr", "rPr", "sdtPr", "del", "moveFrom", "instrText", "rt"), Kind.SKIP),
    **dict.fromkeys(("drawing", "pict", "object", "oMath"), Kind.SKIP),
}


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    archive = Archive(data)
    relations = parse_xml(read_part(archive, "_rels/.rels"))
    main = next(r.get("Target") for r in relations if r.get("Type").endswith("/officeDocument"))
    root = parse_xml(read_part(archive, main.lstrip("/")))
    # These are searched once for each run.
    if any(len(lists) > _MOST_PROPERTIES for lists in root.iter("{*}pPr", "{*}rPr")):
        raise ValueError("Word writes each property once.")
    styles = posixpath.join(posixpath.dirname(main.lstrip("/")), "styles.xml")
    text = prose(root, partial(_rule, _hiding_styles(archive, styles)), is_mixed=False)
    if not text and next(root.iter("{*}drawing", "{*}pict", "{*}altChunk"), None) is not None:
        raise only_pictures()
    return text, None


def _hiding_styles(archive: Archive, part: str) -> Inherited[bool]:
    styles = parse_xml(read_part(archive, part)).iterfind("{*}style") if part in archive else ()
    return Inherited(
        {
            _attribute(style, "styleId") or "": (
                _switch(style.find("{*}rPr/{*}vanish")),
                _attribute(style.find("{*}basedOn")),
            )
            for style in styles
        }
    )


def _rule(hiding: Inherited[bool], element: Element, name: str) -> Kind | str:
    if name == "t":
        fonts = _child(_child(element.getparent(), "rPr"), "rFonts")
        return shown(element.text or "", _attribute(fonts, "ascii"))
    if name in ("sym", "symEx"):
        return shown(chr(int(_attribute(element, "char") or "20", 16)), _attribute(element, "font"))
    if name == "br":
        return Kind.BLOCK if {"page", "column"} & set(element.attrib.values()) else Kind.BREAK
    if name == "p":
        return _paragraph_kind(hiding, _child(element, "pPr"))
    if name == "r":
        paragraph = _child(next(element.iterancestors("{*}p"), None), "pPr")
        return Kind.SKIP if _is_hidden(hiding, _child(element, "rPr"), paragraph) else Kind.INLINE
    if name == "sdt":
        # A table of contents or a cover page; a prompt such as "Click here to enter text".
        about = _child(element, "sdtPr")
        if _child(about, "docPartObj") is not None or _switch(_child(about, "showingPlcHdr")):
            return Kind.SKIP
    if name == "Choice" and element.getparent()[-1].tag.endswith("Fallback"):
        return Kind.SKIP  # The fallback says the same without Word's extensions.
    return _KINDS.get(name, Kind.INLINE)


def _paragraph_kind(hiding: Inherited[bool], properties: Element) -> Kind:
    if properties is None:
        return Kind.PARAGRAPH
    mark = _child(properties, "rPr")
    is_unmarked = any(_child(mark, change) is not None for change in ("del", "moveFrom"))
    is_drop_cap = _attribute(_child(properties, "framePr"), "dropCap") in ("drop", "margin")
    runs_on = is_unmarked or is_drop_cap or _is_hidden(hiding, mark, properties)
    return Kind.RUN_ON if runs_on else Kind.PARAGRAPH


def _is_hidden(hiding: Inherited[bool], run: Element, paragraph: Element) -> bool:
    """By its own properties, or else by its style or its paragraph's."""
    if (own := _switch(_child(run, "vanish"))) is not None:
        return own
    styles = (_child(run, "rStyle"), _child(paragraph, "pStyle"))
    return any(hiding.of(_attribute(style)) for style in styles)


def _child(element: Element, name: str) -> Element:
    """Properties stand first, so a long paragraph is not searched whole."""
    if element is None:
        return None
    if name in ("pPr", "rPr") and element.tag.endswith(("}p", "}r")):
        first = next(iter(element), None)
        return first if first is not None and first.tag.endswith(name) else None
    return next(element.iterchildren("{*}" + name), None)


def _attribute(element: Element, name: str = "val") -> str | None:
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def _switch(element: Element) -> bool | None:
    return None if element is None else _attribute(element) not in ("0", "false", "off")
