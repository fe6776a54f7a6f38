"""Tables of cells, whose header has to be found: CSV, TSV and spreadsheets."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice, takewhile

from whosehand.reading.arguments import looks_like_path
from whosehand.reading.problems import MAX_FILE_BYTES, Unreadable
from whosehand.reading.request import Request
from whosehand.reading.tables.columns import (
    NoTexts,
    Row,
    cell_text,
    choose_columns,
    make_row,
    match_columns,
)

Line = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""

JGAAP_COLUMNS = {"author": 0, "path": 1}
_HEADER_WITHIN = 30
_LONGEST_REMARK = 200
_UNHEADED = re.compile(r"\s*|Unnamed: \d+")
_SEPARATORS = ",;\t|"
_QUOTING = 'Put each text in double quotes, and write a " inside it as "".'


def csv_rows(text: str, request: Request) -> tuple[Iterator[Row], bool]:
    """The rows of a CSV or TSV file, and whether it is JGAAP's."""
    csv.field_size_limit(MAX_FILE_BYTES)
    text = text.lstrip("\ufeff")

    def merit(separator: str) -> tuple[int, bool, int]:
        top = list(islice(_lines(text, separator, strict=False), _HEADER_WITHIN))
        return header_merit(top, request)[0], _is_jgaap(top), len(top[0][1]) if top else 0

    separator = max(_SEPARATORS, key=merit)
    return grid_rows(iter(_checked_lines(text, separator, request)), request)


def _checked_lines(text: str, separator: str, request: Request) -> list[Line]:
    """Many programs write TSV with no quoting, so that a text may open with a quotation mark."""
    if '"' not in text:
        return list(_lines(text, separator, strict=True))
    try:
        lines = list(_lines(text, separator, strict=True))
    except Unreadable:
        if separator == "\t" and (plain := _unquoted(text, separator)):
            return plain
        raise
    if re.search(f'[^{separator}\r\n]""|""[^{separator}\r\n]', text):
        return lines  # Only a program that quotes doubles the marks.
    # Such a program would not have left a mark bare, either.
    has_bare_marks = separator == "\t" and re.search(r'[^\t\r\n]"[^\t\r\n]', text)
    if has_bare_marks and (plain := _unquoted(text, separator)):
        return plain
    return _without_swallowed_rows(lines, text, separator, request)


def _unquoted(text: str, separator: str) -> list[Line]:
    """The rows with quotation marks as part of the texts, if they then make a table."""
    lines = list(_lines(text, separator, strict=True, quoted=False))
    # A title above the header has one cell.
    widths = dropwhile(lambda width: width == 1, (len(cells) for _, cells in lines))
    return lines if len(set(widths)) == 1 else []


def _without_swallowed_rows(
    lines: list[Line], text: str, separator: str, request: Request
) -> list[Line]:
    """A mark that opens one text, and another that ends a later one, swallow the rows between."""
    _, start = header_merit(lines, request)
    header = lines[start][1] if lines else []
    at = match_columns(header, request).get("author", [0])[0]
    authors = Counter(cells[at] for _, cells in lines[start + 1 :] if at < len(cells))
    for number, cells in lines[start + 1 :] if len(header) > 1 else ():
        if len(cells) != len(header) or not any("\n" in cell or "\r" in cell for cell in cells):
            continue
        rows = [line.split(separator) for line in re.findall(r"[^\r\n]+", separator.join(cells))]
        if len(rows) < 2 or any(len(row) != len(header) or not row[at].strip() for row in rows):
            continue
        elsewhere = [authors[row[at]] > (row[at] == cells[at]) for row in rows]
        if separator == "\t" and any(elsewhere) and (plain := _unquoted(text, separator)):
            return plain
        # In prose a comma has a space after it.
        is_tight = not any(cell.startswith(" ") for row in rows for cell in row)
        if separator == "\t" or (is_tight and all(row[at] in authors for row in rows)):
            raise Unreadable(
                f"(row {number}) has a quoted text whose lines could be rows of their own",
                f"{_QUOTING} Or save the table as JSON Lines or xlsx.",
            )
    return lines


def _lines(text: str, separator: str, strict: bool, quoted: bool = True) -> Iterator[Line]:
    pieces = (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    reader = csv.reader(
        pieces,
        delimiter=separator,
        strict=strict,
        skipinitialspace=separator != "\t",
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    number, line = 0, 1
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(str.strip, cells)):
                yield number, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(
            f"has a stray or unclosed quotation mark in the row at line {line} (row {number + 1})",
            _QUOTING,
        ) from error


def sheet_lines(cells: Iterable[Sequence[object]]) -> list[Line]:
    rows = enumerate((list(map(cell_text, row)) for row in cells), 1)
    return [(number, row) for number, row in rows if any(map(str.strip, row))]


def header_merit(lines: Sequence[Line], request: Request) -> tuple[int, int]:
    """How many wanted names the best of the first rows holds, and which row that is."""
    merits = [len(match_columns(cells, request)) for _, cells in lines[:_HEADER_WITHIN]]
    best = max(merits, default=0)
    return best, merits.index(best) if merits else 0


def _is_jgaap(lines: Sequence[Line]) -> bool:
    """No header, and `author,path[,title]` in each row."""
    paths = [cells[1].strip() if len(cells) > 1 else "" for _, cells in lines]
    return (
        bool(paths)
        and looks_like_path(paths[0])
        and 2 * sum(map(looks_like_path, paths)) > len(paths)
    )


def grid_rows(lines: Iterator[Line], request: Request) -> tuple[Iterator[Row], bool]:
    top = list(islice(lines, _HEADER_WITHIN))
    if not top:
        raise NoTexts("is an empty table", "Give it the columns author and text.")
    merit, start = header_merit(top, request)
    if merit < 2 and _is_jgaap(top):
        return (make_row(n, cells, JGAAP_COLUMNS) for n, cells in chain(top, lines)), True
    if not merit:
        # pandas and R leave the heading of the rows' own names empty.
        filled = [1 + sum(map(bool, cells[1:])) for _, cells in top]
        start = filled.index(max(filled))
    header = top[start][1]
    columns = choose_columns(header, request)
    return _body(chain(top[start + 1 :], lines), header, columns), False


def _body(lines: Iterator[Line], header: list[str], columns: dict[str, int]) -> Iterator[Row]:
    needed = columns.get("text", columns.get("path", 0)) + 1
    unheaded = slice(needed, needed + len(list(takewhile(_UNHEADED.fullmatch, header[needed:]))))
    for number, cells in lines:
        if cells == header:
            continue
        if any(map(str.strip, cells[len(header) :])):
            yield Row(number, problem=Unreadable("has more cells than the header", _QUOTING))
        elif any(len(cell) > _LONGEST_REMARK and "://" not in cell[:9] for cell in cells[unheaded]):
            remedy = "Join it to the text, or give its column a heading if it is something else."
            yield Row(number, problem=Unreadable("runs on into a column with no heading", remedy))
        elif len(cells) < needed:
            remedy = f"Complete or remove the row. {_QUOTING}"
            yield Row(number, problem=Unreadable("has fewer cells than the header", remedy))
        else:
            yield make_row(number, cells, columns)
