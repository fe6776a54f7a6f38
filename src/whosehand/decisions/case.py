"""The texts that a verification method learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

from whosehand.trials.training import Training


@dataclass(frozen=True)
class Pair:
    """Texts by one person, and a text that is or is not by them."""

    id: str
    known: Sequence[str]
    questioned: str
    same: bool | None = None
    works: tuple[int, ...] = ()
    """A number for each text, which its copies in other pairs share."""

    @property
    def texts(self) -> list[str]:
        return [*self.known, self.questioned]


@dataclass(frozen=True)
class VerificationTraining:
    writers: Training
    """The authors to verify, and the other people who stand for "someone else"."""
    candidates: list[int]
    """Which of the writers to verify."""
    unlabelled: int = 0
    """How many of the last writers are only single works, whose authors are not known."""
    pairs: Sequence[Pair] = ()
    """Labelled pairs, to calibrate on in place of trials among the writers."""
    known_authors: int | None = None
    """If there is a reference, how many of the first writers are not from it."""

    @property
    def authors(self) -> list[str]:
        return [self.writers.authors[label] for label in self.candidates]

    def known_texts(self) -> list[list[str]]:
        """Those of each author to verify."""
        grouped = self.writers.by_author()
        return [grouped[label] for label in self.candidates]
