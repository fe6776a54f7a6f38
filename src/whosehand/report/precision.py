"""Numbers that line up in a column."""

from math import floor, log10


def decimals(largest: float, figures: int) -> int:
    """The decimal places that give a column's largest number so many significant figures."""
    return max(0, figures - 1 - floor(log10(largest))) if largest > 0 else 0
