"""Paths, labels, file formats and tables: the only layer that opens users' files."""

from whosehand.reading.arguments import CorpusLike, describe
from whosehand.reading.reader import read_corpus
from whosehand.reading.request import Role
from whosehand.reading.streaming import stream_text
from whosehand.reading.text import normalised

__all__ = ["CorpusLike", "Role", "describe", "normalised", "read_corpus", "stream_text"]
