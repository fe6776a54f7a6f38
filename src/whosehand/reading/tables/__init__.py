"""Tables of texts, and tables of the paths of texts."""

from whosehand.reading.tables.metadata import read_metadata
from whosehand.reading.tables.records import read_frame, read_table

__all__ = ["read_frame", "read_metadata", "read_table"]
