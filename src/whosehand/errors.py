"""The errors that a user can cause and mend. Each message names the cause and the fix."""

from collections.abc import Collection
from numbers import Integral
from typing import NoReturn

MISFITS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
)
"""What comes of a model file whose checksum is right, but whose values are not."""


class WhosehandError(ValueError):
    """Bad input or usage. The command prints the message and exits with status 2.

    `option` is the Python name of the option that it concerns, and `file` the file. Either may be
    None.
    """

    def __init__(self, message: str, option: str | None = None, *, file: object = None) -> None:
        super().__init__(message)
        self.option = option
        self.file = None if file is None else str(file)


class InputError(WhosehandError):
    """A file, a table or a text cannot be used."""


class OptionError(WhosehandError):
    """An option has a nonsensical value, or the chosen method would ignore it."""


class ModelError(WhosehandError):
    """A model file is damaged, is newer than this release, or cannot do what was asked."""


def refuse_value(flag: str, value: object, allowed: str) -> NoReturn:
    option = flag.lstrip("-").replace("-", "_") if flag.startswith("-") else None
    raise OptionError(f"{flag} must be {allowed}, not {value!r}.", option)


def require_whole_number(flag: str, value: object, most: int | None = None) -> None:
    """Raise unless `value` is a whole number from 1 to `most`."""
    number = int(value) if isinstance(value, Integral) and not isinstance(value, bool) else 0
    if number < 1 or (most is not None and number > most):
        allowed = "of at least 1" if most is None else f"from 1 to {most:,}"
        refuse_value(flag, value, f"a whole number {allowed}")


def require_choice(flag: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        refuse_value(flag, value, f"one of {', '.join(choices)}")
