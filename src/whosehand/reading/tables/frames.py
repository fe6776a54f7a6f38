"""Tables whose columns have names already: data frames and Parquet."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
lazy import tempfile

lazy import duckdb

from whosehand.reading.problems import MAX_UNPACKED_BYTES, parsing, refuse_above
from whosehand.reading.request import Request
from whosehand.reading.tables.columns import Row, choose_columns, make_row


def frame_rows(frame: Any, request: Request) -> Iterator[Row]:
    """The rows of a pandas or polars frame, or of a pyarrow table."""
    if hasattr(frame, "reset_index") and any(frame.index.names):
        levels = [name for name in frame.index.names if name and name not in frame.columns]
        frame = frame.reset_index(levels)
    names = list(frame.column_names if hasattr(type(frame), "column_names") else frame.columns)
    columns = choose_columns(names, request)
    values = [_values(frame[names[index]]) for index in columns.values()]
    yield from _rows(zip(*values, strict=True), columns)


def _rows(records: Iterable[Sequence[object]], fields: Iterable[str]) -> Iterator[Row]:
    positions = {field: index for index, field in enumerate(fields)}
    return (make_row(number, cells, positions) for number, cells in enumerate(records, 1))


def _values(column: Any) -> list[Any]:
    if hasattr(column, "isna"):  # pandas has several kinds of missing value
        column = column.astype(object).where(~column.isna(), None)
    return list(column.to_pylist() if hasattr(column, "to_pylist") else column.to_list())


def parquet_rows(data: bytes, request: Request) -> Iterator[Row]:
    offline: Any = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    # duckdb reads only from paths, and takes a * or [ in one for a glob.
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(config=offline) as database:
        path = Path(folder) / "table.parquet"
        path.write_bytes(data)
        with parsing("a Parquet file"):
            sizes = "SELECT coalesce(sum(total_uncompressed_size), 0) FROM parquet_metadata(?)"
            unpacked = database.execute(sizes, [str(path)]).fetchall()[0][0]
            refuse_above(MAX_UNPACKED_BYTES, unpacked, "unpacks to")
            columns = choose_columns(database.read_parquet(str(path)).columns, request)
            numbers = ", ".join(f"#{index + 1}" for index in columns.values())
            wanted = database.execute(f"SELECT {numbers} FROM read_parquet(?)", [str(path)])
            size = 0
            for row in _rows(iter(wanted.fetchone, None), columns):
                # Repeated values pack to nothing, so count them, and each row's overhead.
                size += 200 + len(row.text or "")
                refuse_above(MAX_UNPACKED_BYTES, size, "unpacks to")
                yield row
