"""The memory that a spreadsheet would take. calamine fills in the whole rectangle of a sheet and
copies each shared string, and it cannot be stopped, so a small file could end the process.
"""

import io
import re
import struct

lazy from olefile import OleFileIO

from whosehand.reading.archives import Archive
from whosehand.reading.problems import MAX_UNPACKED_BYTES, Unreadable, refuse_above

MAX_CELLS = 10_000_000
_CELL = rb"<(?:\w+:)?c(?=\s[^<>]*+(?<!/)>)"
_FILLED_CELL = _CELL + rb"""[^<>]*?\sr=["']([A-Za-z]{1,7})(\d{1,10})["']"""
_SHARED_CELL = _CELL + rb"""(?=[^<>]*?\st=["']s["'])[^<>]*+>\s*+<(?:\w+:)?v>(\d{1,10})"""
_STRINGS = "xl/sharedStrings.xml"
# Record types of [MS-XLS]. Those of filled cells begin with the row and the column.
_END_OF_SHEET, _PASSWORD, _RUN_OF_NUMBERS = 0x0A, 0x2F, 0xBD
_FILLED_RECORDS = {0x06, _RUN_OF_NUMBERS, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}


def refuse_vast_sheets(archive: Archive) -> None:
    strings = archive.read(_STRINGS) if _STRINGS in archive else b""
    lengths = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", strings)[1:])))
    cells = copied = 0
    for name in archive:
        if "worksheets/" in name and name.endswith(".xml"):
            sheet = archive.read(name)
            cells += _xlsx_cells(sheet)
            copied += sum(lengths.get(int(at[1]), 0) for at in re.finditer(_SHARED_CELL, sheet))
        elif name == "content.xml":
            cells += sum(map(_ods_cells, archive.read(name).split(b"</table:table>")))
    refuse_above(MAX_UNPACKED_BYTES, copied, "unpacks to")
    _refuse_many(cells)


def refuse_vast_xls(data: bytes) -> None:
    with OleFileIO(io.BytesIO(data)) as container:
        book = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    at = cells = height = width = 0
    while at + 8 <= len(book):
        kind, size, row, column = struct.unpack_from("<4H", book, at)
        at += 4 + size
        if kind == _PASSWORD:
            return  # The rest is enciphered, and calamine says so.
        if kind == _END_OF_SHEET:
            cells, height, width = cells + height * width, 0, 0
        elif kind in _FILLED_RECORDS:
            span = size // 6 - 1 if kind == _RUN_OF_NUMBERS else 1
            height, width = max(height, row + 1), max(width, column + span)
    _refuse_many(cells + height * width)


def _refuse_many(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Unreadable(
            f"spans more than the limit of {MAX_CELLS:,} cells",
            "Delete stray cells far from the table, or save it as CSV.",
        )


def _xlsx_cells(sheet: bytes) -> int:
    height = width = 0
    for cell in re.finditer(_FILLED_CELL, sheet):
        column = 0
        for letter in cell[1].upper():
            column = 26 * column + letter - ord("@")
        height, width = max(height, int(cell[2])), max(width, column)
    return height * width


def _ods_cells(sheet: bytes) -> int:
    """Empty rows and cells after the last filled one do not count."""

    def filled(markup: bytes) -> bytes:
        return b"".join(markup.rpartition(b"<text:p")[:2])

    def repeats(kind: bytes, markup: bytes) -> int:
        return sum(map(int, re.findall(rb'number-%s-repeated="(\d{1,18})' % kind, markup)))

    rows = [filled(row) for row in filled(sheet).split(b"<table:table-row")[1:]]
    widths = (row.count(b"<table:table-cell") + repeats(b"columns", row) for row in rows)
    return (len(rows) + repeats(b"rows", filled(sheet))) * max(widths, default=0)
