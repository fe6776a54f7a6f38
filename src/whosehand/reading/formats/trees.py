"""Parsing XML so that it cannot reach outside itself."""

import re

from lxml import etree

from whosehand.reading.archives import Archive
from whosehand.reading.formats.prose import Element
from whosehand.reading.problems import MAX_MARKUP_BYTES, Unreadable, refuse_above, too_deep

MAX_ELEMENTS = 3_000_000
MAX_ATTRIBUTES = 500
_ATTRIBUTE = rb"""\s++[^<>=\s]++\s*+=\s*+(?>"[^"<]*+"|'[^'<]*+'|[^<>\s]*+)"""
_CROWDED_TAG = rb"<\w[^<>\s]*+(?:%s){%d}" % (_ATTRIBUTE, MAX_ATTRIBUTES + 1)


def refuse_crowded(data: bytes) -> None:
    """Each element costs some hundred bytes of memory, however short it is."""
    if data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise Unreadable(
            f"has more than the limit of {MAX_ELEMENTS:,} elements", "Save it as plain text."
        )
    # Finding one attribute among many takes time for each of the others.
    if re.search(_CROWDED_TAG, data):
        raise Unreadable(
            f"has a tag with over {MAX_ATTRIBUTES} attributes", "Save it as plain text."
        )


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """Only the file's own entities are expanded; libxml2 bounds their growth and the nesting."""
    refuse_crowded(data)
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise too_deep() from error
        if "entity" in error.msg.lower():
            raise Unreadable(
                f"uses an entity that is undefined, external or too large (line {error.lineno})",
                "Write the text in place of the entity.",
            ) from error
        raise Unreadable(
            f"is not well-formed XML ({error.msg})", "Mend it, or save it as plain text."
        ) from error


def read_part(archive: Archive, name: str) -> bytes:
    refuse_above(MAX_MARKUP_BYTES, archive.size(name), "has a part that unpacks to")
    return archive.read(name)
