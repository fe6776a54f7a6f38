"""Tables of texts, and tables of the paths of texts."""

from whosehand.reading.tables.metadata import read_metadata
from whosehand.reading.tables.records import read_frame, read_table
from whosehand.reading.tables.rows import has_tabbed_header, table_suffix

__all__ = ["has_tabbed_header", "read_frame", "read_metadata", "read_table", "table_suffix"]
