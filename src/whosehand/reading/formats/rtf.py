"""Rich Text Format: the body as it reads with all tracked changes accepted.

The tables are striprtf's. Its reader keeps hidden text and links' targets, and loses its place in
binary pictures and in letters of two bytes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from whosehand.reading.formats.prose import tidy
from whosehand.reading.formats.symbols import shown
from whosehand.reading.problems import Unreadable, only_pictures, too_deep
from whosehand.reading.text import known_codec

_MAX_NESTING = 2048
_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n\0]+)",
    re.DOTALL,
)
_SKIPPED = destinations | {"listtext"}
_SPECIAL = specialchars | dict.fromkeys(("cell", "nestcell", "\r"), "\n")
_SPECIAL |= {"row": "", "zwj": "\u200d", "zwnj": "\u200c"}
_PAGE_BREAKS = ("page", "sect", "column")
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_SYMBOL_FIELD = r'\s*SYMBOL (\d{1,3}) .{0,20}?f "([^"]*)"'


@dataclass(slots=True)
class _Group:
    destination: str = ""
    """What the group holds, if not the body's text."""
    font: int | None = None
    stand_ins: int = 1
    """How many characters follow each Unicode one, for older readers."""
    is_hidden: bool = False
    is_deleted: bool = False
    is_drop_cap: bool = False


def read(data: bytes, encoding: str | None) -> tuple[str, None]:
    reader = _Reader(encoding or "cp1252")
    for word, number, raw in _tokens(data):
        if word:
            reader.obey(word, number)
        else:
            reader.take(raw)
        if not reader.above:
            break
    else:
        raise Unreadable("is cut off", "Get a whole copy, or open it and save it again.")
    text = tidy("".join(reader.pieces))
    if not text and b"\\pict" in data:
        raise only_pictures()
    return text, None


def _tokens(data: bytes) -> Iterator[tuple[str, int | None, bytes]]:
    """Each brace or control word with its number, or else some bytes of text."""
    position = 0
    while token := _TOKEN.search(data, position):
        position = token.end()
        word, number, code, symbol, brace, text = token.groups()
        if word == b"bin":
            position += max(int(number or 0), 0)
        elif word or brace or (symbol and symbol not in b"\\{}"):
            yield (word or brace or symbol).decode("latin-1"), int(number) if number else None, b""
        else:
            yield "", None, text or symbol or bytes([int(code, 16)])


class _Reader:
    def __init__(self, code_page: str) -> None:
        self.pieces: list[str] = []
        self.above: list[_Group] = []
        self._group = _Group()
        self._code_page = code_page
        self._default_font: int | None = None
        self._font_pages: dict[int | None, str] = {}
        self._font_names: dict[int | None, str] = {}
        self._instruction: list[str] = []
        self._bytes = bytearray()
        self._to_skip = 0
        self._last = ("", "")

    def take(self, raw: bytes) -> None:
        self._bytes += raw[self._to_skip :]
        self._to_skip = max(self._to_skip - len(raw), 0)
        self._last = ("", "")

    def obey(self, word: str, number: int | None) -> None:
        self._flush()
        is_optional, self._last = self._last == ("{", "*"), (self._last[1], word)
        self._to_skip = 0
        if word == "{":
            self.above.append(self._group)
            self._group = replace(self._group)
            if len(self.above) > _MAX_NESTING:
                raise too_deep()
        elif word == "}":
            closed, self._group = self._group, self.above.pop()
            if closed.destination == "fldinst" and not self._group.destination:
                self._end_instruction()
        elif word in _SKIPPED or (is_optional and word != "cs"):
            self._group.destination = "other" if self._group.destination else word
        elif word == "u" and number is not None:
            self._write(chr(number & 0xFFFF))
            self._to_skip = self._group.stand_ins
        elif word in _PAGE_BREAKS:
            self._write("\n" if self.pieces and not self.pieces[-1].endswith("\n") else "")
        elif word in _SPECIAL:
            self._write("" if word == "par" and self._group.is_drop_cap else _SPECIAL[word])
        else:
            self._set(word, number)

    def _set(self, word: str, number: int | None) -> None:
        group = self._group
        if word == "f":
            group.font = number
        elif word == "plain":
            group.font, group.is_hidden, group.is_deleted = None, False, False
        elif word == "v":
            group.is_hidden = number != 0
        elif word in ("deleted", "mvf"):
            group.is_deleted = number != 0
        elif word in ("pard", "dropcapli"):
            group.is_drop_cap = bool(number)
        elif word == "deff":
            self._default_font = number
        elif word == "uc":
            group.stand_ins = max(number or 0, 0)
        elif word == "fcharset" and (page := known_codec(charset_map.get(number, ""))):
            self._font_pages[group.font] = page
        elif word == "ansicpg" or word in _CODE_PAGES:
            self._code_page = known_codec(_CODE_PAGES.get(word, f"cp{number}")) or self._code_page

    def _flush(self) -> None:
        """Decode the waiting bytes together, since a letter may take two."""
        if self._bytes:
            page = self._font_pages.get(self._group.font, self._code_page)
            if self._symbol_font():
                page = "latin-1"
            elif self._group.font is None and page == "cp1252":
                page = self._font_pages.get(self._default_font, page)
            self._write(self._bytes.decode(page, "replace"))
            self._bytes.clear()

    def _symbol_font(self) -> str | None:
        name = self._font_names.get(self._group.font)
        return name if not self._group.destination and shown("a", name) != "a" else None

    def _write(self, text: str) -> None:
        group = self._group
        if group.destination == "fonttbl" and text.strip():
            self._font_names.setdefault(group.font, text[:40].strip("; "))
        elif group.destination == "fldinst":
            self._instruction.append(text)
        elif text and not (group.destination or group.is_hidden or group.is_deleted):
            self.pieces.append(shown(text, self._symbol_font()))

    def _end_instruction(self) -> None:
        """A field shows its stored result, but Word stores none for a symbol."""
        instruction, self._instruction = "".join(self._instruction), []
        if symbol := re.match(_SYMBOL_FIELD, instruction):
            self._write(shown(chr(int(symbol[1])), symbol[2]))
            self._group.destination = "other"
        elif re.match(r"\s*TOC\b", instruction):
            self._group.destination = "other"
