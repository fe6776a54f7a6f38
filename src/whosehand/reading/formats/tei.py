"""TEI: the body, as its author wrote it. Other XML gives all of its text."""

import re
from html.entities import name2codepoint

from whosehand.reading.formats import html, odt
from whosehand.reading.formats.prose import Element, Kind, prose
from whosehand.reading.formats.trees import parse_xml
from whosehand.reading.problems import Unreadable
from whosehand.reading.text import decode

_SKIPPED = "teiHeader front back facsimile standOff note fw del figure gap speaker rt metamark"
_BLOCKS = "p l lg ab head item div sp stage cell row opener closer salute signed dateline u trailer"
_KINDS = dict.fromkeys(_SKIPPED.split(), Kind.SKIP) | dict.fromkeys(_BLOCKS.split(), Kind.BLOCK)
_AS_WRITTEN = {"choice": ("sic", "orig", "abbr"), "app": ("lem",)}


def read(data: bytes, encoding: str | None) -> tuple[str, str]:
    text, encoding = decode(data, encoding)
    # Older editions take &mdash; and the like from a DTD, which is never fetched.
    known = re.sub(r"&(\w+);", _numbered, text.lstrip("\ufeff").lstrip())
    root = parse_xml(known.encode("utf-8"), "utf-8")
    name = root.tag.rpartition("}")[2]
    if name == "html":
        return html.page_text(text), encoding
    if "opendocument" in root.tag:
        return odt.body_text(root), encoding
    if name == "teiCorpus":
        raise Unreadable("is a teiCorpus of several texts", "Save each TEI text as its own file.")
    return prose(root, _rule if name.upper().startswith("TEI") else _other_rule), encoding


def _numbered(entity: re.Match[str]) -> str:
    return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]


def _rule(element: Element, name: str) -> Kind | str:
    if name in ("lb", "pb", "cb") and element.get("break") == "no":
        return Kind.JOIN
    if name == "lb":
        return Kind.BLOCK
    if name in _AS_WRITTEN and len(element):
        # Keep one alternative, and none of the white space between them.
        wanted = (child for child in element if child.tag.endswith(_AS_WRITTEN[name]))
        kept = next(wanted, element[0])
        return prose(kept, _rule).removesuffix("\n")
    return _KINDS.get(name, Kind.INLINE)


def _other_rule(element: Element, name: str) -> Kind:
    """With no schema to go by, an element is inline if text stands next to it."""
    parent, before = element.getparent(), element.getprevious()
    preceding = before.tail if before is not None else parent is not None and parent.text
    return Kind.INLINE if f"{preceding or ''}{element.tail or ''}".strip() else Kind.BLOCK
