"""Why one author scored higher than another."""

from dataclasses import dataclass, field

from whosehand.corpus import UNLISTED


@dataclass(frozen=True, slots=True)
class Example:
    before: str
    match: str
    after: str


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
    favoured_works: tuple[int, int] | None = None
    """Where the method keeps no rate: the known works that hold it, and all that it counted."""
    rival_works: tuple[int, int] | None = None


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
    """They cover the text or, if there is much to explain, an even sample of it."""
    text: str = field(metadata=UNLISTED, repr=False)
