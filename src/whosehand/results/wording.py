"""Numbers in the words of a result."""

from typing import overload


@overload
def percent(probability: float) -> str: ...
@overload
def percent(probability: float | None) -> str | None: ...
def percent(probability: float | None) -> str | None:
    """An estimate, never rounded to certainty."""
    if probability is None:
        return None
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
