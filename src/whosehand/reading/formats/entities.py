"""XML that takes its entities from a DTD, which is never loaded."""

import re
from html.entities import html5

from whosehand.reading.formats.prose import Element
from whosehand.reading.formats.trees import parse_xml

_DECLARED = r"""<!ENTITY\s+([\w.:-]+)\s"""
_REFERENCE = r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|&([^\W\d][\w.:-]{0,80});"
_INCLUSION = r"(?<=[>\[;])\s*+%[\w.:-]{1,80};"


def parse_with_entities(text: str) -> Element:
    """The standard entities are decoded. One that only the DTD knows becomes U+FFFD."""
    text = text.lstrip("\ufeff").lstrip()
    start = found.start() if (found := re.search(r"<[^\W\d]", text)) else 0
    own = set(re.findall(_DECLARED, text))

    def resolved(entity: re.Match[str]) -> str:
        if entity[1] is None or entity[1] in own:
            return entity[0]
        return "".join(f"&#{ord(letter)};" for letter in html5.get(f"{entity[1]};", "\ufffd"))

    text = re.sub(_INCLUSION, "", text[:start]) + text[start:]
    return parse_xml(re.sub(_REFERENCE, resolved, text).encode("utf-8"), "utf-8")
