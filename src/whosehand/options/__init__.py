"""One table of options, which feeds the functions, the command, the web page and the reference."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from whosehand.errors import OptionError, require_choice
from whosehand.options.commands import COMMANDS
from whosehand.options.kinds import Option, flag
from whosehand.options.table import OPTIONS

__all__ = ["COMMANDS", "OPTIONS", "Option", "check", "documented", "flag", "options_of"]


@cache
def options_of(command: str) -> dict[str, Option]:
    return {option.name: option for option in OPTIONS if command in option.commands.split()}


def documented[F: Callable[..., Any]](function: F) -> F:
    """End the docstring of a command's function with all that it takes."""
    name = function.__name__
    keywords = [option for option in options_of(name).values() if option.group != "output"]
    meanings = {argument.name: argument.meaning for argument in COMMANDS[name].arguments}
    meanings |= {option.name: option.meaning for option in keywords}
    lines = "".join(f"    {name}: {meaning}\n" for name, meaning in meanings.items())
    function.__doc__ = f"{(function.__doc__ or '').rstrip()}\n\nArgs:\n{lines}"
    return function


def check(command: str, given: Mapping[str, Any]) -> None:
    """Raise unless the function `command` takes these keywords, with values of their kinds."""
    taken = {name: o for name, o in options_of(command).items() if o.group != "output"}
    for name, value in given.items():
        if name not in taken:
            raise OptionError(f"{command} has no option {name!r}. It has {', '.join(taken)}.", name)
        option = taken[name]
        if value is None or value is False:
            continue
        if option.choices:
            require_choice(option.flag, value, option.choices)
        if option.kind.check:
            option.kind.check(option.flag, value)
