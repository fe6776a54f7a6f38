"""Errors that know where on the page they belong."""

from collections.abc import Iterator
from contextlib import contextmanager

from whosehand.errors import InputError, WhosehandError


class Problem(WhosehandError):
    def __init__(self, place: str, message: str, status: int = 400) -> None:
        """`place` is a shelf, a setting, or "ask" for the button that starts an analysis."""
        super().__init__(message)
        self.place = place
        self.status = status


@contextmanager
def beside(place: str) -> Iterator[None]:
    """Blame `place` for any unusable text that the block meets."""
    try:
        yield
    except InputError as error:
        raise Problem(place, str(error)) from error
