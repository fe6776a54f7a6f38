"""Which n-grams to count."""

from dataclasses import dataclass
from typing import ClassVar, cast

from whosehand.errors import OptionError, require_choice, require_whole_number
from whosehand.options.table import POSITIONS, UNITS

MAX_N = 64


@dataclass(frozen=True)
class NgramSpec:
    n: int
    unit: str = "byte"
    position: str = "any"

    def __post_init__(self) -> None:
        require_whole_number("-n", self.n, MAX_N)
        require_choice("--unit", self.unit, UNITS)
        require_choice("--position", self.position, POSITIONS)
        if self.position != "any" and self.unit != "char":
            raise OptionError(
                f"--position {self.position} counts the letters of words, so --unit {self.unit} "
                "would be ignored. Leave --unit out.",
                "position",
            )
        object.__setattr__(self, "n", int(self.n))

    def __str__(self) -> str:
        if self.position != "any":
            place = "within-word" if self.position == "word" else f"word-{self.position}"
            return f"{place} {self.n}-grams"
        if self.unit == "word" and self.n == 1:
            return "words"
        return f"{'character' if self.unit == 'char' else self.unit} {self.n}-grams"


@dataclass(frozen=True)
class NgramSettings:
    """The base of settings that choose n-grams. What is left out is completed from `default`."""

    default: ClassVar[NgramSpec]

    n: int | None = None
    unit: str | None = None
    position: str | None = None

    def __post_init__(self) -> None:
        default, n, unit, position = self.default, self.n, self.unit, self.position
        if position is None:
            position = default.position if unit in (None, default.unit) else "any"
        if unit is None:
            unit = default.unit if position == "any" else "char"
        if n is None:
            # Five words in a row, or five letters at a word's edge, seldom recur.
            n = 1 if unit == "word" else 5 if position == "any" else 3
        for name, value in vars(NgramSpec(n, unit, position)).items():
            object.__setattr__(self, name, value)

    @property
    def spec(self) -> NgramSpec:
        return NgramSpec(cast(int, self.n), cast(str, self.unit), cast(str, self.position))
