"""The text of one file."""

from whosehand.reading.collector import Collector
from whosehand.reading.formats import extract
from whosehand.reading.places import File


def read_document(file: File, collector: Collector) -> tuple[str, str | None]:
    """The file's text, and its encoding if the format has one."""
    text, encoding = extract(collector.read(file), file.suffix, collector.request.encoding)
    collector.note_encoding(file.name, encoding)
    return text, encoding
