"""Texts to train on, paired with whole other works to test on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.errors import InputError
from whosehand.trials.training import Training
from whosehand.wording import listed

FOLDS = 5


@dataclass(frozen=True)
class Split:
    training: Training
    texts: list[str]
    truth: Array
    """For each text, an index into the training's authors."""
    places: Array
    """For each text, its place among those that were split or given."""


def given_split(training: Training, texts: Sequence[str], authors: Sequence[str]) -> Split:
    numbers = {author: number for number, author in enumerate(training.authors)}
    if strangers := sorted(set(authors) - numbers.keys()):
        raise InputError(
            f"The test texts include authors with no known text: {listed(strangers)}. "
            "Spell each label alike in both, or take those texts out."
        )
    truth = np.array([numbers[author] for author in authors])
    return Split(training, list(texts), truth, np.arange(len(truth)))


def held_out_splits(training: Training) -> list[Split]:
    splits = [
        Split(
            training.subset(~held)[0],
            [training.texts[index] for index in held.nonzero()[0]],
            training.labels[held],
            held.nonzero()[0],
        )
        for held in training.folds(FOLDS)
    ]
    if not splits:
        raise InputError(
            "No work can be held out, since no author has two. Add works, or name test texts "
            "with --test. Pieces of one work would give a flattering figure."
        )
    return splits
