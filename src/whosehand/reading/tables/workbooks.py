"""Spreadsheets: xlsx, xls and ods."""

import io
from collections.abc import Iterator

lazy from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from whosehand.reading.archives import Archive
from whosehand.reading.problems import (
    OLD_OFFICE,
    Unreadable,
    encrypted,
    parsing,
    refuse_locked_office_file,
)
from whosehand.reading.request import Request
from whosehand.reading.tables.columns import Row, match_columns
from whosehand.reading.tables.grids import Line, grid_rows, header_merit, sheet_lines
from whosehand.reading.tables.sheet_sizes import refuse_vast_sheets, refuse_vast_xls
from whosehand.wording import listed

_KIND = "a spreadsheet"


def workbook_rows(data: bytes, request: Request) -> tuple[Iterator[Row], bool]:
    """The rows of the one visible sheet that lists texts, and whether it is JGAAP's."""
    sheets = _sheets(data)
    with_texts = [name for name, lines in sheets.items() if _lists_texts(lines, request)]
    if len(with_texts) > 1:
        raise Unreadable(
            f"has texts on several sheets ({listed(with_texts)})",
            "Save the sheet that you want as a file of its own.",
        )
    lines = sheets[with_texts[0]] if with_texts else max(sheets.values(), key=len, default=[])
    return grid_rows(iter(lines), request)


def _lists_texts(lines: list[Line], request: Request) -> bool:
    merit, start = header_merit(lines, request)
    if not merit or start == len(lines) - 1:
        return False
    return not {"text", "path"}.isdisjoint(match_columns(lines[start][1], request))


def _sheets(data: bytes) -> dict[str, list[Line]]:
    refuse_locked_office_file(data)
    shows_merges = True
    if data.startswith(b"PK"):
        refuse_vast_sheets(archive := Archive(data, _KIND))
        shows_merges = "content.xml" not in archive  # calamine cannot give those of ods
    sheets = {}
    with parsing(_KIND):
        if data.startswith(OLD_OFFICE):
            refuse_vast_xls(data)
        try:
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except PasswordError as error:
            raise encrypted() from error
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=shows_merges)
            cells = sheet.to_python(skip_empty_area=False)
            # A name in a cell merged downwards belongs to each of those rows.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges if shows_merges else ():
                for row in cells[top + 1 : bottom + 1]:
                    if left < len(row) and any(cell != "" for cell in row):
                        row[left] = cells[top][left]
            sheets[about.name] = sheet_lines(cells)
    return sheets
