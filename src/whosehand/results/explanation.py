"""Why one author scored higher than another."""

from dataclasses import dataclass, field

from whosehand.results.base import UNLISTED
from whosehand.results.table import Table


@dataclass(frozen=True, slots=True)
class Example:
    before: str
    match: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}[{self.match}]{self.after}"


@dataclass(frozen=True, slots=True)
class Feature:
    kind: str
    feature: str
    contribution: float
    """What it adds to the favoured author's lead."""
    rate: float | None
    """In the questioned text, for each 1,000 features of its kind. So are the next two."""
    favoured_rate: float | None
    rival_rate: float | None
    examples: tuple[Example, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    start: int
    end: int
    lean: float
    """The favoured author's score less the rival's, for this passage alone."""


@dataclass(frozen=True)
class Explanation:
    """`features`, `against` and `remainder` add up to `margin`."""

    favoured: str
    rival: str
    margin: float
    features: tuple[Feature, ...]
    against: tuple[Feature, ...]
    remainder: float
    """The sum over all other features."""
    passages: tuple[Passage, ...]
    text: str = field(metadata=UNLISTED, repr=False)

    def table(self, document: str) -> Table:
        rates = ["in text", f"in {self.favoured}", f"in {self.rival}"]
        return Table(
            ["feature", "kind", "adds", *rates, "example"],
            [
                [
                    *(f"‹{f.feature}›", f.kind, f.contribution),
                    *(f.rate, f.favoured_rate, f.rival_rate),
                    str(f.examples[0]) if f.examples else "",
                ]
                for f in (*self.features, *self.against)
            ],
            title=f"{document}: what favours {self.favoured} over {self.rival}",
            note="Rates are per 1,000. A * stands for an uncommon word (*A: capitalised), or in "
            f"punctuation for any words. All else adds {self.remainder:+.3g}, "
            f"for a lead of {self.margin:.3g}.",
            formats={"adds": "+.3g"} | dict.fromkeys(rates, ".2f"),
        )
