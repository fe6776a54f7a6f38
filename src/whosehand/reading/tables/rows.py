"""The rows of a table file of any kind."""

import codecs
import hashlib
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from whosehand.reading.arguments import looks_like_path
from whosehand.reading.collector import Collector
from whosehand.reading.places import File
from whosehand.reading.request import Request
from whosehand.reading.tables.columns import NoTexts, Row, match_columns
from whosehand.reading.text import decode

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")


class Table(NamedTuple):
    rows: Iterator[Row]
    of_paths: bool
    is_jgaap: bool = False
    encoding: str | None = None


def open_table(file: File, collector: Collector) -> Table:
    request = collector.request
    if file.suffix in _JSON:
        from whosehand.reading.tables.jsonlines import json_rows

        lines, encoding = _text_lines(file, collector)
        return table_of(json_rows(lines, request), encoding=encoding)
    data = collector.read(file)
    if file.suffix == ".parquet":
        from whosehand.reading.tables.frames import parquet_rows

        return table_of(parquet_rows(data, request))
    if file.suffix in _WORKBOOKS or data.startswith(b"PK\x03\x04"):
        from whosehand.reading.tables.workbooks import workbook_rows

        return table_of(*workbook_rows(data, request))
    from whosehand.reading.tables.grids import csv_rows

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


def table_of(rows: Iterator[Row], is_jgaap: bool = False, encoding: str | None = None) -> Table:
    """Look at the first rows to tell a table of paths from a table of texts."""
    top = list(islice(rows, 50))
    if top and top[0].problem and all(isinstance(row.problem, NoTexts) for row in top):
        raise top[0].problem
    texts = [row.text.strip() for row in top if row.text]
    rows = chain(top, rows)
    if texts and all(map(looks_like_path, texts)):
        rows = (row._replace(text=None, path=row.text) for row in rows)
        return Table(rows, True, is_jgaap, encoding)
    of_paths = all(row.text is None for row in top) and any(row.path for row in top)
    return Table(rows, of_paths, is_jgaap, encoding)


def _text_lines(file: File, collector: Collector) -> tuple[Iterator[str], str]:
    """The lines of a file. UTF-8, the usual case, is never held in memory whole."""
    digest = hashlib.sha256()
    checker = codecs.getincrementaldecoder("utf-8")()
    try:
        with file.open() as stream:
            while piece := stream.read(1 << 18):
                digest.update(piece)
                if "\0" in checker.decode(piece):
                    raise UnicodeError
        checker.decode(b"", final=True)
    except UnicodeError:
        text, encoding = decode(collector.read(file), collector.request.encoding)
        return io.StringIO(text, newline=None), encoding
    if file.place is collector.disk:
        collector.add_source(file.name, digest.hexdigest())
    return _utf8_lines(file), "utf-8"


def _utf8_lines(file: File) -> Iterator[str]:
    with file.open() as stream:
        yield from io.TextIOWrapper(stream, encoding="utf-8")
