"""Habits that a reader can check by eye. They illustrate a ratio, and are not its terms."""

from dataclasses import dataclass

from whosehand.results.explanation import Example


@dataclass(frozen=True, slots=True)
class Habit:
    kind: str
    """word, uncommon word, phrase, spelling, punctuation or pattern."""
    habit: str
    """As it is written. A pattern is described."""
    uses: int
    """In the questioned text."""
    rate: float
    """In the questioned text, for each 1,000 words. So are the next two."""
    author_rate: float
    reference_rate: float
    """The mean of the other writers' rates."""
    users: int
    """How many of the other writers have it at all."""
    as_near: int
    """How many of them have a rate as near to the text's as the author's is."""
    examples: tuple[Example, ...]
    author_examples: tuple[Example, ...]


@dataclass(frozen=True)
class Habits:
    """Each list has the most telling first."""

    supporting: tuple[Habit, ...]
    against: tuple[Habit, ...]
    writers: int
    """How many others were counted. An unlabelled work counts as a writer."""
    unit: str
    """What rates count in: words or, in a script without spaces, characters."""
    text_size: int
    """In that unit, as are the next two. Of very much text, an even sample is counted."""
    author_size: int
    reference_size: int
