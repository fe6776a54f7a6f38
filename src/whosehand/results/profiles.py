"""N-gram profiles, and the distances between texts."""

from dataclasses import dataclass

from whosehand.results.base import Result
from whosehand.results.table import Table

_SHOWN_NGRAMS = 30
_WIDEST_MATRIX = 8


@dataclass(frozen=True, slots=True)
class Ngram:
    ngram: str
    count: int
    frequency: float


@dataclass(frozen=True)
class Profile:
    document: str
    total: int
    """The number of all n-grams in the text, before the cut."""
    ngrams: tuple[Ngram, ...]


@dataclass(frozen=True, kw_only=True)
class ProfileResult(Result):
    profiles: tuple[Profile, ...]

    def tables(self) -> list[Table]:
        shown = None if "L" in self.run.options else _SHOWN_NGRAMS
        return [
            Table(
                ["n-gram", "count", "frequency"],
                [[f"‹{g.ngram}›", g.count, g.frequency] for g in profile.ngrams[:shown]],
                title=f"{profile.document} ({profile.total:,} n-grams in all)",
                note=f"The first {shown} of {len(profile.ngrams):,}. For more, give -L."
                if shown and len(profile.ngrams) > shown
                else "",
                formats={"frequency": ".6f"},
            )
            for profile in self.profiles
        ]

    def flat_table(self) -> Table:
        return Table(
            ["document", "ngram", "count", "frequency"],
            [[p.document, g.ngram, g.count, g.frequency] for p in self.profiles for g in p.ngrams],
        )


@dataclass(frozen=True, kw_only=True)
class ComparisonResult(Result):
    documents: tuple[str, ...]
    distances: list[list[float]]
    """From the text of each row to the text of each column. Only `cng` is not symmetric."""

    def summary(self) -> list[str]:
        return [f"A smaller {self.run.settings.get('distance')} distance means more alike."]

    def tables(self) -> list[Table]:
        if len(self.documents) <= _WIDEST_MATRIX:
            numbers = [str(number) for number in range(1, len(self.documents) + 1)]
            rows = zip(numbers, self.documents, self.distances, strict=True)
            return [
                Table(
                    ["from \\ to", *numbers],
                    [[f"{number} {name}", *row] for number, name, row in rows],
                    formats=dict.fromkeys(numbers, ".5g"),
                )
            ]
        nearest = [
            min((distance, other) for other, distance in enumerate(row) if other != index)
            for index, row in enumerate(self.distances)
        ]
        return [
            Table(
                ["document", "nearest", "distance"],
                [
                    [name, self.documents[other], distance]
                    for name, (distance, other) in zip(self.documents, nearest, strict=True)
                ],
                note="--format csv gives every distance.",
                formats={"distance": ".5g"},
            )
        ]

    def flat_table(self) -> Table:
        rows = zip(self.documents, self.distances, strict=True)
        return Table(["document", *self.documents], [[name, *row] for name, row in rows])
