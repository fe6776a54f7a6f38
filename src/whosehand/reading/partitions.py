"""Folders named as in author=Austen, in which Spark, DuckDB and pandas keep a table's column."""

from urllib.parse import unquote

from whosehand.reading.places import File
from whosehand.reading.request import Request
lazy from whosehand.reading.tables.columns import match_columns

_MISSING = ("__HIVE_DEFAULT_PARTITION__", "NULL")


def partition_values(file: File, request: Request) -> dict[str, str]:
    """The author, work or id that the folders above `file` give."""
    if "=" not in file.name:
        return {}
    folders = [part.split("=", 1) for part in file.name.replace("\\", "/").split("/")[:-1]]
    pairs = [list(map(unquote, folder)) for folder in folders if len(folder) == 2]
    columns = match_columns([key for key, _ in pairs], request)
    values = {field: pairs[at[-1]][1] for field, at in columns.items()}
    return {
        field: "" if value in _MISSING else value
        for field, value in values.items()
        if field in ("author", "work", "id")
    }
