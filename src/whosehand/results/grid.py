"""Accuracy for each n and L."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from whosehand.results.base import Result

Mark = Literal["best", "95%", "90%", ""]


def mark(accuracy: float, best: float) -> Mark:
    share = accuracy / best + 1e-12 if best else 0
    return "best" if share >= 1 else "95%" if share >= 0.95 else "90%" if share >= 0.9 else ""


@dataclass(frozen=True, slots=True)
class GridCell:
    n: int
    L: int
    accuracy: float
    mark: Mark


@dataclass(frozen=True)
class AuthorsGrid:
    """The grid over the first few authors alone."""

    authors: int
    texts: int
    cells: tuple[GridCell, ...]


def best_cell[C: (GridCell, DeltaCell, VerificationCell)](cells: Sequence[C]) -> C:
    return max(cells, key=lambda cell: cell.accuracy)


@dataclass(frozen=True, kw_only=True)
class GridResult(Result):
    cells: tuple[GridCell, ...]
    texts: int
    protocol: str
    authors: tuple[str, ...]
    by_authors: tuple[AuthorsGrid, ...] = ()


@dataclass(frozen=True, slots=True)
class DeltaCell:
    L: int
    culling: float
    features: int
    """How many were left to count, in the fold that had fewest."""
    accuracy: float
    mark: Mark


@dataclass(frozen=True, kw_only=True)
class DeltaGrid(Result):
    cells: tuple[DeltaCell, ...]
    texts: int
    protocol: str
    authors: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class VerificationCell:
    position: str
    n: int
    L: int
    accuracy: float
    """The mean of the next two."""
    true_accepted: float
    others_rejected: float
    mark: Mark


@dataclass(frozen=True, kw_only=True)
class VerificationGrid(Result):
    cells: tuple[VerificationCell, ...]
    texts: int
    protocol: str
    authors: tuple[str, ...]

    @property
    def positions(self) -> list[str]:
        return list(dict.fromkeys(cell.position for cell in self.cells))
