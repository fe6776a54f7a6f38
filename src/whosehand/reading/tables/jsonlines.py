"""JSON Lines, a line at a time, and JSON arrays of the same records."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from whosehand.reading.problems import Unreadable
from whosehand.reading.request import Request
from whosehand.reading.tables.columns import Row, choose_columns, make_row

_FIX = 'Write one object a line, such as {"author": "A", "text": "..."}.'


def json_rows(lines: Iterable[str], request: Request) -> Iterator[Row]:
    layouts: dict[tuple[str, ...], dict[str, int]] = {}
    for line, record in _records(lines):
        if not isinstance(record, dict):
            yield Row(line, problem=Unreadable("is not a whole JSON object", _FIX))
        elif record:
            keys = tuple(record)
            try:
                if keys not in layouts:
                    layouts[keys] = choose_columns(keys, request)
            except Unreadable as error:
                yield Row(line, problem=error)
            else:
                yield make_row(line, list(record.values()), layouts[keys])


def _records(lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    # Not strict: a tab typed inside a string can mean only one thing.
    decoder = json.JSONDecoder(strict=False)
    remaining = iter(lines)
    is_first = True
    for number, line in enumerate(remaining, 1):
        line = line.lstrip("\ufeff").strip()
        if not line:
            continue
        if is_first and (line.startswith("[") or line == "{"):
            yield from _spread_records(line + "\n" + "".join(remaining), decoder)
            return
        is_first = False
        try:
            yield number, decoder.decode(line)
        except ValueError, RecursionError:
            yield number, None


def _spread_records(text: str, decoder: json.JSONDecoder) -> Iterator[tuple[int, Any]]:
    """An array of objects, or indented objects one after another."""
    records: list[Any] = []
    position = 0
    while position < len(text):
        if text[position].isspace():
            position += 1
            continue
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            reason = "nested too deeply" if isinstance(error, RecursionError) else error
            raise Unreadable(f"is not valid JSON ({reason})", _FIX) from error
        records += value if isinstance(value, list) else [value]
    yield from enumerate(records, 1)
