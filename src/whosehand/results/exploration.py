"""How do these texts group?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, fields
from typing import TYPE_CHECKING

from whosehand.results.base import UNLISTED, Result
from whosehand.results.table import Cell, Table
from whosehand.wording import counted, listed, printable, short_names

if TYPE_CHECKING:
    from whosehand.arrays import Array

_NAMED_MEMBERS = 6
_SHOWN_MARKERS = 15
_FAINT_SILHOUETTE = 0.1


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

    def note(self) -> str:
        return (
            f"Shares are of {self.segments[0]:,} and {self.segments[1]:,} segments of "
            f"{self.segment_characters:,} characters. Zeta finds subject matter as well as habit."
        )

    def table(self) -> Table:
        markers = (*self.preferred[:_SHOWN_MARKERS], *self.avoided[:_SHOWN_MARKERS])
        shares = [f"in {author}" for author in self.authors]
        return Table(
            ["feature", "zeta", *shares],
            list(map(astuple, markers)),
            title="Craig's Zeta: {} against {}".format(*self.authors),
            note=self.note(),
            formats={"zeta": "+.2f"} | dict.fromkeys(shares, ".0%"),
        )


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
    def names(self) -> list[str]:
        return short_names([text.document for text in self.texts])

    def members(self) -> list[list[int]]:
        """The texts of each group."""
        members: list[list[int]] = [[] for _ in range(self.groups)]
        for index, text in enumerate(self.texts):
            members[text.group - 1].append(index)
        return members

    def summary(self) -> list[str]:
        choice = "as asked" if "groups" in self.run.options else "where they stand furthest apart"
        sentences = [
            f"The {len(self.texts):,} texts were compared by {self.measure}, and their tree was "
            f"cut into {counted(self.groups, 'group')}, {choice} "
            f"(silhouette {self.silhouette:.2f})."
        ]
        if self.groups > 1 and self.silhouette < _FAINT_SILHOUETTE:
            sentences[0] += " The groups are barely distinct."
        if agreement := self.agreement:
            index = f"{self.adjusted_rand_index:.2f}"
            if agreement.authors != self.groups:
                index += (
                    f", or {agreement.adjusted_rand_index:.2f} for {agreement.authors:,} groups"
                )
            sentences.append(
                f"The labels played no part. The adjusted Rand index between the groups and the "
                f"{agreement.authors:,} authors is {index} (1 is a perfect match, 0 is chance). "
                f"For {agreement.nearest_same_author:.0%} of the texts, the nearest is by the same "
                "author."
            )
        caution = "Any texts can be drawn as a tree, and topic, genre or date may group them too."
        return [*sentences, f"{caution} A group is not an attribution."]

    def tables(self) -> list[Table]:
        return [self.group_table(), *([self.zeta.table()] if self.zeta else [])]

    def group_table(self) -> Table:
        names = self.names
        rows: list[list[Cell]] = []
        for group, members in enumerate(self.members(), 1):
            authors = Counter(filter(None, (self.texts[index].author for index in members)))
            tally = [f"{author} ({number:,})" for author, number in authors.most_common()]
            unlabelled = [names[index] for index in members if not self.texts[index].author]
            cells = [listed(some, _NAMED_MEMBERS) or None for some in (tally, unlabelled)]
            rows.append([group, len(members), *cells])
        table = Table(["group", "texts", "authors", "unlabelled texts"], rows)
        return table.without_empty_columns()

    def flat_table(self) -> Table:
        return Table([entry.name for entry in fields(PlacedText)], list(map(astuple, self.texts)))
