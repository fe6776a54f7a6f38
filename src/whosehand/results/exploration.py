"""How do these texts group?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from whosehand.corpus import UNLISTED
from whosehand.results.base import Result
from whosehand.wording import printable
lazy from whosehand.arrays import Array


@dataclass(frozen=True, slots=True)
class Fork:
    children: tuple[int, ...]
    height: float
    support: float | None = None
    """In a consensus tree, the share of the trees in which these texts formed a branch."""


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered: first the texts, then the forks, each after its children."""

    texts: int
    forks: tuple[Fork, ...]

    @property
    def root(self) -> int:
        return self.texts + len(self.forks) - 1

    def height(self, node: int) -> float:
        return self.forks[node - self.texts].height if node >= self.texts else 0.0

    def leaves(self, node: int | None = None, lowest: int = 0) -> list[int]:
        """The texts under a node, in drawing order. Forks numbered below `lowest` stay closed."""
        found, waiting = [], [self.root if node is None else node]
        while waiting:
            if (node := waiting.pop()) < max(self.texts, lowest):
                found.append(node)
            else:
                waiting += reversed(self.forks[node - self.texts].children)
        return found

    def newick(self, names: Sequence[str]) -> str:
        """With branch lengths or, for a consensus tree, with support in percent."""
        written = {
            node: "'" + printable(name).replace("'", "''") + "'" for node, name in enumerate(names)
        }
        for node, fork in enumerate(self.forks, self.texts):
            if fork.support is None:
                parts = [
                    f"{written.pop(c)}:{fork.height - self.height(c):.6g}" for c in fork.children
                ]
                written[node] = f"({','.join(parts)})"
            else:
                written[node] = (
                    f"({','.join(map(written.pop, fork.children))}){100 * fork.support:.0f}"
                )
        return written[self.root] + ";"


@dataclass(frozen=True, slots=True)
class PlacedText:
    document: str
    author: str | None
    group: int
    """From 1, in the order of the dendrogram."""
    nearest: str
    distance: float
    """To the nearest text."""
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Marker:
    feature: str
    zeta: float
    """The first author's share less the second's."""
    first_share: float
    """Of the first author's segments, those in which it occurs."""
    second_share: float


@dataclass(frozen=True)
class Zeta:
    """What one author uses throughout, and the other seldom."""

    authors: tuple[str, str]
    segment_characters: int
    segments: tuple[int, int]
    preferred: tuple[Marker, ...]
    """By the first author, strongest first."""
    avoided: tuple[Marker, ...]


@dataclass(frozen=True)
class Agreement:
    """Between the labels and what was found without them."""

    authors: int
    adjusted_rand_index: float
    """With the tree cut into as many groups as there are authors."""
    nearest_same_author: float
    """Of the texts whose author has another, the share whose nearest text is by that author."""


@dataclass(frozen=True, kw_only=True)
class ExplorationResult(Result):
    texts: tuple[PlacedText, ...]
    groups: int
    silhouette: float
    """From -1 to 1: how much nearer texts are to their own group than to the next."""
    adjusted_rand_index: float | None
    """Between the groups and the authors: 1 for the same partition, about 0 by chance."""
    agreement: Agreement | None
    measure: str
    """The distance and its features, in words."""
    map_shares: tuple[float, float]
    """The share of the variation that lies along x, and along y."""
    dendrogram: Tree
    consensus: Tree | None
    resampling: str
    """What the consensus is of, in words."""
    zeta: Zeta | None
    distances: Array = field(metadata=UNLISTED, repr=False, compare=False)

    @property
    def is_grouped(self) -> bool:
        """Whether the groups are clear. Any tree has a best cut, even one of a single author."""
        return self.silhouette >= 0.1

    def to_dict(self) -> dict[str, Any]:
        return {"is_grouped": self.is_grouped, **super().to_dict()}
