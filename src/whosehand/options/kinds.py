"""What an option is, and the kinds of value that one can take."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from math import isfinite
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple

from whosehand.errors import refuse_value, require_whole_number

_MOST_LISTED = 1000


class Kind(NamedTuple):
    parse: Callable[[str], Any] = str
    """From what was typed. It raises a ValueError that says what to type."""
    check: Callable[[str, Any], None] | None = None
    """Of a value from any source, given the option's flag."""
    words: int = 1
    """How many follow the flag."""
    repeats: bool = False


class Option(NamedTuple):
    name: str
    """The Python keyword."""
    commands: str
    """Those that take it, separated by spaces."""
    kind: Kind
    metavar: str
    meaning: str
    label: str = ""
    """On the web page, which offers every option that has one."""
    hint: str = ""
    choices: tuple[str, ...] = ()
    task: str = ""
    """The only one, of "attribute" and "verify", that obeys it."""
    methods: str = ""
    """The only ones for which the page offers it."""
    group: str = ""
    """Those of "method" go to the method, and those of "reading" to the reader."""
    required: bool = False

    @property
    def flag(self) -> str:
        return flag(self.name)


def flag(option: str) -> str:
    """The command-line spelling of a Python option name."""
    return f"-{option}" if len(option) == 1 else "--" + option.replace("_", "-")


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"Give a whole number, not {text!r}.") from None


def _numbers(text: str) -> list[int]:
    numbers: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"(\d+)(?:(?:-|\.\.)(\d+)(?::([1-9]\d*))?)?", part.strip())
        first, last, step = found.groups() if found else ("1", "0", "")
        run = range(int(first), int(last or first) + 1, int(step or 1))
        if not run or run[_MOST_LISTED:]:
            raise ValueError(
                f"{text!r} is not a list of numbers such as 3,5,7, 1-8 or 100-900:200."
            )
        numbers += run
    return numbers


def _odds(text: str) -> float:
    # The comma of "0,001" is a decimal sign, which is refused and never dropped.
    grouped = r"\s*[1-9]\d{0,2}([, ]\d{3})+\s*"
    sides = [
        re.sub("[, ]", "", s) if re.fullmatch(grouped, s) else s for s in re.split("[:/]", text)
    ]
    with suppress(ValueError):
        favour, against = map(float, sides if sides[1:] else [*sides, "1"])
        if against > 0:
            return favour / against
    raise ValueError(f"Give odds such as 0.01 or 1:100, not {text!r}.")


def _require_odds(option: str, value: Any) -> None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and isfinite(value) and value > 0):
        refuse_value(option, value, "above 0, such as 0.01 for 1 to 100")


def _probability(text: str) -> float:
    with suppress(ValueError):
        return float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    raise ValueError(f"Give a probability such as 0.5 or 50%, not {text!r}.")


def _require_probability(option: str, value: Any) -> None:
    if not (isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < 1):
        refuse_value(option, value, "a probability from 0 to under 1, such as 0.5")


def _percentage(text: str) -> float:
    with suppress(ValueError):
        value = float(text.strip().removesuffix("%"))
        return int(value) if value.is_integer() else value
    raise ValueError(f"Give a percentage such as 50, not {text!r}.")


def require_percentage(option: str, value: Any) -> None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    # 0.5 is far likelier to mean a half than half a percent.
    if not (is_number and (value == 0 or 1 <= value <= 100)):
        refuse_value(option, value, "a percentage: 0, or from 1 to 100")


def _require_words(option: str, value: Any) -> None:
    is_list = isinstance(value, Collection) and all(isinstance(word, str) for word in value)
    if not (is_list or isinstance(value, PathLike)):
        refuse_value(option, value, "a file, or a list of words")


SWITCH = Kind(bool, words=0)
TEXT = Kind()
TEXTS = Kind(repeats=True)
PAIR = Kind(words=2)
INTEGER = Kind(_integer)
COUNT = Kind(_integer, require_whole_number)
COUNTS = Kind(_numbers)
PROBABILITY = Kind(_probability, _require_probability)
PERCENTAGE = Kind(_percentage, require_percentage)
WORDS = Kind(str, _require_words)
"""A file of words. In Python and on the page, also the words themselves."""
ODDS = Kind(_odds, _require_odds)
