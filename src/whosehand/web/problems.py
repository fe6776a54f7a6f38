"""Errors that know where on the page they belong."""

from collections.abc import Iterator
from contextlib import contextmanager

from whosehand.errors import InputError, WhosehandError


class Problem(WhosehandError):
    def __init__(self, place: str, message: str, status: int = 400, is_note: bool = False) -> None:
        """`place` is a shelf, a setting, or "ask" for the button that starts an analysis."""
        super().__init__(message)
        self.place = place
        self.status = status
        self.is_note = is_note


@contextmanager
def beside(place: str) -> Iterator[None]:
    """Blame `place` for any unusable text that the block meets, unless an option is at fault."""
    try:
        yield
    except InputError as error:
        if error.option:
            raise
        raise Problem(place, str(error)) from error
