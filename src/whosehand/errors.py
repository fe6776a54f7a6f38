"""The errors that a user can cause and mend. Each message names the cause and the fix."""

from collections.abc import Collection
from numbers import Integral


class WhosehandError(ValueError):
    """Bad input or usage. The command prints the message and exits with status 2."""


class InputError(WhosehandError):
    """A file, a table or a text cannot be used."""


class OptionError(WhosehandError):
    """An option has a nonsensical value, or the chosen method would ignore it."""


class ModelError(WhosehandError):
    """A model file is damaged, is newer than this release, or cannot do what was asked."""


def require_whole_number(option: str, value: object, most: int | None = None) -> None:
    """Raise unless `value` is a whole number from 1 to `most`."""
    number = int(value) if isinstance(value, Integral) and not isinstance(value, bool) else 0
    if number < 1 or (most is not None and number > most):
        allowed = "of at least 1" if most is None else f"from 1 to {most:,}"
        raise OptionError(f"{option} must be a whole number {allowed}, not {value!r}.")


def require_choice(option: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{option} must be one of {', '.join(choices)}, not {value!r}.")
