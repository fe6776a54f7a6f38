"""Bytes to text, and text to the one form that every method sees."""

import codecs
import unicodedata

from whosehand.errors import OptionError
from whosehand.reading.problems import Unreadable

_BINARY = (
    "is a binary file, not text",
    "Remove it, or save its text as .txt, .docx, .odt or .pdf. If it is text, give --encoding.",
)
_CONTROLS = bytes([*range(8), *range(14, 26), *range(28, 32)])
DAMAGED_UTF8 = "damaged utf-8"


def normalised(text: str) -> str:
    """`text` in NFC, with "\\n" line ends, no BOM, and U+FFFD for each lone surrogate."""
    if not text.isascii():
        # A BOM inside a text is left over from joining files.
        text = unicodedata.normalize("NFC", encodable(text).replace("\ufeff", ""))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encodable(text: str) -> str:
    """`text` with its surrogates paired up or replaced."""
    try:
        text.encode("utf-16-le")
    except UnicodeEncodeError:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text


def codec_name(encoding: str | None) -> str | None:
    """Python's name for the encoding that the user gave."""
    if encoding is None:
        return None
    try:
        "a".encode(encoding)
    except (LookupError, ValueError, TypeError):
        raise OptionError(
            f"--encoding {encoding!r} is not a text encoding. "
            "Use a name such as utf-8, utf-16, cp1251 or shift_jis."
        ) from None
    return codecs.lookup(encoding).name


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text of `data`, and the encoding that was used."""
    text = as_utf8(data, encoding)
    chosen = "utf-8"
    if text is None:
        chosen = other_encoding(data, encoding)
        try:
            text = data.decode(*codec_arguments(chosen))
        except UnicodeError as error:
            raise undecodable(chosen) from error
    refuse_binary(text)
    return text, chosen


def as_utf8(data: bytes, encoding: str | None) -> str | None:
    """`data` as UTF-8, if it is that. One --encoding can thus serve a corpus of mixed files."""
    # UTF-16 without a BOM, and ISO 2022, can pass for UTF-8.
    if b"\0" in data or (data.isascii() and (encoding or (b"\x1b" in data and b"\x1b$" in data))):
        return None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return None


def other_encoding(data: bytes, encoding: str | None) -> str:
    """The encoding of bytes that are not plain UTF-8: the one given, or else chardet's choice."""
    if encoding in (None, "utf-8") and _is_damaged_utf8(data):
        return DAMAGED_UTF8
    if encoding and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return encoding
    import chardet

    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, compat_names=False)[
        "encoding"
    ]
    if found is None:
        raise Unreadable(*_BINARY)
    return codecs.lookup(found).name


def _is_damaged_utf8(data: bytes) -> bool:
    """For one stray byte chardet would choose a legacy encoding, and garble every letter."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return 0 < 3 * bad <= good and "\0" not in text


def codec_arguments(chosen: str) -> tuple[str, str]:
    """The codec and the error handler for an encoding that was chosen here."""
    return ("utf-8", "replace") if chosen == DAMAGED_UTF8 else (chosen, "strict")


def undecodable(encoding: str) -> Unreadable:
    return Unreadable(
        f"is not valid {encoding}", "Name its encoding with --encoding, or save it as UTF-8."
    )


def refuse_binary(text: str) -> None:
    start = text[:4096].encode("utf-8", "replace")
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if controls > 2 + len(start) // 20:
        raise Unreadable(*_BINARY)
