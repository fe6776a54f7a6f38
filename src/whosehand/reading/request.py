"""What the caller asked to have read, and how."""

from typing import Literal, NamedTuple

Role = Literal["known", "questioned", "any"]


class Request(NamedTuple):
    role: Role
    encoding: str | None = None
    author_column: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    work_column: str | None = None
    label_pattern: str | None = None
