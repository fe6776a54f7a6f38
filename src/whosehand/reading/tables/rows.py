"""The rows of a table file of any kind."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from whosehand.reading.arguments import looks_like_path
from whosehand.reading.collector import Collector
from whosehand.reading.partitions import partition_values
from whosehand.reading.places import File
from whosehand.reading.request import Request
from whosehand.reading.tables.columns import NoTexts, Row, match_columns
from whosehand.reading.text import choose_encoding, decode, decoded
lazy from whosehand.reading.tables.frames import parquet_rows
lazy from whosehand.reading.tables.grids import csv_rows
lazy from whosehand.reading.tables.jsonlines import json_rows
lazy from whosehand.reading.tables.workbooks import workbook_rows

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")
_PIECE_BYTES = 1 << 20
_HEADER_CHARACTERS = 500


class Sheet(NamedTuple):
    rows: Iterable[Row]
    of_paths: bool
    is_jgaap: bool = False
    encoding: str | None = None


def open_table(file: File, collector: Collector) -> Sheet:
    shared: dict[str, Any] = partition_values(file, collector.request)
    settled: dict[str, Any] = {f"{field}_column": None for field in shared}
    table = _open(file, collector, collector.request._replace(**settled))
    return table._replace(rows=(row._replace(**shared) for row in table.rows)) if shared else table


def _open(file: File, collector: Collector, request: Request) -> Sheet:
    if file.suffix in _JSON:
        pieces = partial(file.pieces, _PIECE_BYTES)  # The file is never held in memory whole.
        encoding = choose_encoding(pieces, request.encoding)
        collector.record(file)
        lines = _lines(decoded(pieces(), encoding))
        return table_of(json_rows(lines, request), encoding=encoding)
    data = collector.read(file)
    if file.suffix == ".parquet":
        return table_of(parquet_rows(data, request))
    if file.suffix in _WORKBOOKS or data.startswith(b"PK\x03\x04"):
        return table_of(*workbook_rows(data, request))
    text, encoding = decode(data, request.encoding)
    del data
    return table_of(*csv_rows(text, request), encoding=encoding)


def table_suffix(start: bytes, request: Request) -> str:
    """The extension that suits a table which has no name, or "" if it is no table."""
    line = start.decode("utf-8-sig", "replace").partition("\n")[0]
    if re.match(r'\[?\s*\{\s*"', line):
        return ".jsonl"
    columns = match_columns(re.split("[,;\t]", line), request)
    return ".csv" if len(columns) > 1 and columns.keys() & {"text", "path"} else ""


def has_tabbed_header(text: str, request: Request) -> bool:
    """Spreadsheets save tables as .txt. A title may come before, but no prose before or after."""
    top = [line for line in text[:_HEADER_CHARACTERS].splitlines() if line.strip()][:2]
    if not (rows := [line.split("\t") for line in top if "\t" in line]):
        return False
    last = text.rstrip("\r\n ").rpartition("\n")[2]
    if "\t" not in last and not last.endswith('"'):
        return False
    return any({"text", "author"} <= match_columns(cells, request).keys() for cells in rows)


def table_of(rows: Iterator[Row], is_jgaap: bool = False, encoding: str | None = None) -> Sheet:
    """Look at the first rows to tell a table of paths from a table of texts."""
    top = list(islice(rows, 50))
    if top and top[0].problem and all(isinstance(row.problem, NoTexts) for row in top):
        raise top[0].problem
    texts = [row.text.strip() for row in top if row.text]
    rows = chain(top, rows)
    if texts and all(map(looks_like_path, texts)):
        rows = (row._replace(text=None, path=row.text) for row in rows)
        return Sheet(rows, True, is_jgaap, encoding)
    of_paths = all(row.text is None for row in top) and any(row.path for row in top)
    return Sheet(rows, of_paths, is_jgaap, encoding)


def _lines(pieces: Iterator[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    open_line: list[str] = []
    for piece in pieces:
        *ended, rest = newlines.decode(piece).split("\n")
        for end in ended:
            yield "".join([*open_line, end, "\n"])
            open_line = []
        open_line.append(rest)
    yield "".join(open_line)
