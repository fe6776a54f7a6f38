"""Numbers and lists, in the words of a result or a message."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import overload


@overload
def percent(probability: float) -> str: ...
@overload
def percent(probability: float | None) -> str | None: ...
def percent(probability: float | None) -> str | None:
    """An estimate, rounded down so that it never seems to reach a threshold, or certainty."""
    if probability is None:
        return None
    return (
        ">99%"
        if probability > 0.99
        else "<1%"
        if probability < 0.01
        else f"{int(100 * probability + 1e-9)}%"
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[object], most: int = 10) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more


def tally(verdicts: Iterable[str]) -> str:
    """Such as "7 same, 2 different", the commonest first."""
    return ", ".join(f"{number:,} {verdict}" for verdict, number in Counter(verdicts).most_common())
