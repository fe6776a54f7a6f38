"""The options that several public functions share. They mean the same everywhere."""

from collections.abc import Sequence
from typing import TypedDict


class ReadingOptions(TypedDict, total=False):
    encoding: str | None
    author_column: str | None
    text_column: str | None
    id_column: str | None
    work_column: str | None
    label_pattern: str | None


class CorpusOptions(ReadingOptions, total=False):
    clean: str | Sequence[str] | None
    remove: str | Sequence[str] | None


class RunOptions(CorpusOptions, total=False):
    jobs: int | None
    scheduler: str | None


class NgramOptions(RunOptions, total=False):
    n: int | None
    L: int | None
    unit: str | None
    position: str | None


class DistanceOptions(NgramOptions, total=False):
    distance: str | None


class MethodOptions(DistanceOptions, total=False):
    method: str | None
    topic_masked: bool | None


class PanOptions(TypedDict, total=False):
    encoding: str | None
    jobs: int | None
    scheduler: str | None


class GridOptions(RunOptions, total=False):
    method: str | None
    unit: str | None
    distance: str | None
