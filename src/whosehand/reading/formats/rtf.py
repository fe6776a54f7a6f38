"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

from whosehand.reading.formats.prose import tidy
from whosehand.reading.problems import Unreadable

# striprtf would keep list markers and link targets, and draw a | after each cell.
_REWRITES = (
    (r"\{\\(listtext|pntext)\b", r"{\\*\\\1"),
    (r"\{\\\*\\fldinst", r"{\\*\\instruction"),
    (r"(?<!\\)\\(nest)?cell\b", r"\\par"),
    (r"(?<!\\)\\(nest)?row\b", r"\\pard"),
    (r"(?<!\\)\\deleted\b", r"\\*\\deleted"),
)


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    source = data.decode("latin-1")
    unescaped = re.sub(r"\\[\\{}]", "", source)
    if unescaped.count("{") > unescaped.count("}") and "\\bin" not in unescaped:
        raise Unreadable("is cut off", "Get a whole copy, or open it and save it again.")
    # Some programs write the bytes of the code page bare.
    source = re.sub(r"[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):02x}", source)
    for pattern, replacement in _REWRITES:
        source = re.sub(pattern, replacement, source)
    return tidy(rtf_to_text(source, encoding or "cp1252", errors="replace")), None
