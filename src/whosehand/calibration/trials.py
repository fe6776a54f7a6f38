"""Scores for known passages, each from a model that never saw the passage's work."""

from dataclasses import dataclass

from whosehand.arrays import Array


@dataclass(frozen=True)
class Trials:
    scores: Array
