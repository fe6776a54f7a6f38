"""Bytes to text, and text to the one form that every method sees."""

import codecs
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator

lazy import chardet

from whosehand.errors import OptionError
from whosehand.reading.problems import Unreadable

_BINARY = (
    "is a binary file, not text",
    "Remove it, or save its text as .txt, .docx, .odt or .pdf. If it is text, give --encoding.",
)
_CONTROLS = bytes([*range(8), *range(14, 26), *range(28, 32)])
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    "euc_kr": "cp949",
    "big5": "cp950",
}
"""Programs declare a standard encoding, and write Microsoft's extension of it."""
DAMAGED_UTF8 = "damaged utf-8"
_JIS_EXTENSIONS = "whosehand.jis"

Pieces = Callable[[], Iterable[bytes]]
"""Gives a file's bytes from the start each time, so that a large one is never held whole."""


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
    except LookupError, ValueError, TypeError:
        raise OptionError(
            f"--encoding {encoding!r} is not a text encoding. "
            "Use a name such as utf-8, utf-16, cp1251 or shift_jis.",
            "encoding",
        ) from None
    return codecs.lookup(encoding).name


def decode(
    data: bytes, encoding: str | None = None, declared: str | None = None
) -> tuple[str, str]:
    """The text of `data`, and the encoding that `choose_encoding` chose for it."""
    chosen = choose_encoding(lambda: [data], encoding, declared)
    text = "".join(decoded([data], chosen))
    _refuse_binary(text)
    return text, chosen


def choose_encoding(pieces: Pieces, given: str | None, declared: str | None = None) -> str:
    """The one place that decides how bytes are read. The first of these that fits is chosen:

    UTF-8 or a byte order mark, so that one --encoding can serve a corpus of mixed files; what the
    format has `declared`, such as a mail's charset; the --encoding `given`; chardet's guess.
    """
    telling = (piece for piece in pieces() if not piece.isascii() or _may_be_disguised(piece))
    sample = next(telling, b"")
    if not (declared or given) and b"\x1b$B" in sample:
        declared = "iso2022_jp"  # By this escape. chardet takes its vendor characters for binary.
    declared = known_codec(declared)
    declared = declared and _SUPERSETS.get(declared, declared)
    if not sample:
        return "utf-7" if "utf-7" in (given, declared) else "utf-8"
    is_utf8 = _fits(pieces, "utf-8")
    if is_utf8 and b"\0" not in sample and not all(piece.isascii() for piece in pieces()):
        return "utf-8"
    if not sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        if declared and _fits(pieces, declared):
            return declared
        if given in (None, "utf-8") and not is_utf8 and _is_damaged_utf8(sample):
            return DAMAGED_UTF8
        if given:
            return given
    guess = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True, compat_names=False)
    if guess["encoding"] is None:
        raise Unreadable(*_BINARY)
    return codecs.lookup(guess["encoding"]).name


def likely_encodings(data: bytes, among: Iterable[str]) -> list[str]:
    """chardet's guesses for a few words that are known to be in one of `among`, best first."""
    guesses = chardet.detect_all(data, True, include_encodings=among, compat_names=False)
    return [codecs.lookup(guess["encoding"]).name for guess in guesses if guess["encoding"]]


def decoded(pieces: Iterable[bytes], chosen: str) -> Iterator[str]:
    """The text of each piece, in an encoding that `choose_encoding` gave."""
    codec, errors = ("utf-8", "replace") if chosen == DAMAGED_UTF8 else (chosen, "strict")
    if codec.startswith("iso2022_jp"):
        errors = _JIS_EXTENSIONS
    try:
        yield from codecs.iterdecode(pieces, codec, errors)
    except UnicodeError as error:
        raise Unreadable(
            f"is not valid {chosen}", "Name its encoding with --encoding, or save it as UTF-8."
        ) from error


def _vendor_character(error: UnicodeError) -> tuple[str, int]:
    """Windows writes ① or 髙 in rows that JIS leaves empty. Python has them only in Shift JIS."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.end]
    if len(pair) != 2 or not all(0x21 <= byte <= 0x7E for byte in pair):
        raise error
    lead, trail = divmod(94 * (pair[0] - 0x21) + pair[1] - 0x21, 188)
    shifted = bytes([lead + (0x81 if lead < 31 else 0xC1), trail + (0x40 if trail < 63 else 0x41)])
    return shifted.decode("cp932"), error.end


codecs.register_error(_JIS_EXTENSIONS, _vendor_character)


def _may_be_disguised(data: bytes) -> bool:
    """UTF-16 without a byte order mark, and ISO 2022, can pass for ASCII."""
    return b"\0" in data or (b"\x1b" in data and b"\x1b$" in data)


def known_codec(name: str | None) -> str | None:
    """Python's name for an encoding that a file names, if it has one."""
    try:
        return codec_name(name)
    except OptionError:
        return None


def _fits(pieces: Pieces, encoding: str) -> bool:
    try:
        deque(decoded(pieces(), encoding), maxlen=0)
    except Unreadable:
        return False
    return True


def _is_damaged_utf8(data: bytes) -> bool:
    """For one stray byte chardet would choose a legacy encoding, and garble every letter."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return 3 * bad <= good and "\0" not in text


def _refuse_binary(text: str) -> None:
    start = text[:4096].encode("utf-8", "replace")
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if controls > 2 + len(start) // 20:
        raise Unreadable(*_BINARY)
