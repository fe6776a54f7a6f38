"""N-gram profiles, and the distances between texts."""

from dataclasses import dataclass

from whosehand.results.base import Result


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


@dataclass(frozen=True, kw_only=True)
class ComparisonResult(Result):
    documents: tuple[str, ...]
    distances: list[list[float]]
    """From the text of each row to the text of each column. Only `cng` is not symmetric."""
