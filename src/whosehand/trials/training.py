"""Known texts as a method sees them, and ways to hold out whole works."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whosehand.arrays import Array
from whosehand.features.letters import visible_length

_TOO_LITTLE, _ENOUGH = 300, 1000
"""Characters of one author. Between the two, it depends on how much the others have."""


@dataclass(frozen=True)
class Training:
    texts: list[str]
    labels: Array
    """For each text, an index into `authors`."""
    works: Array
    """For each text, a number shared by all that must be held out with it."""
    authors: list[str]

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        authors: Sequence[str],
        works: Array | Sequence[int] | None = None,
    ) -> Training:
        """Authors are numbered in order of first appearance."""
        numbers = {author: number for number, author in enumerate(dict.fromkeys(authors))}
        labels = np.array([numbers[author] for author in authors], np.intp)
        groups = np.arange(len(texts)) if works is None else np.asarray(works)
        return cls(list(texts), labels, groups, list(numbers))

    @classmethod
    def of_authors(cls, texts: Mapping[str, Sequence[str]]) -> Training:
        pairs = [(text, author) for author, own in texts.items() for text in own]
        return cls.of([text for text, _ in pairs], [author for _, author in pairs])

    def subset(self, keep: Array) -> tuple[Training, Array]:
        """The texts of a mask, and for each author who remains, their number here."""
        present, labels = np.unique(self.labels[keep], return_inverse=True)
        texts = [self.texts[index] for index in keep.nonzero()[0]]
        authors = [self.authors[label] for label in present]
        return Training(texts, labels, self.works[keep], authors), present

    def by_author(self) -> list[list[str]]:
        grouped: list[list[str]] = [[] for _ in self.authors]
        for text, label in zip(self.texts, self.labels.tolist(), strict=True):
            grouped[label].append(text)
        return grouped

    def works_of_each(self) -> list[list[str]]:
        grouped: list[dict[int, list[str]]] = [{} for _ in self.authors]
        for text, label, work in zip(
            self.texts, self.labels.tolist(), self.works.tolist(), strict=True
        ):
            grouped[label].setdefault(work, []).append(text)
        return [["\n\n".join(texts) for texts in own.values()] for own in grouped]

    @cached_property
    def amounts(self) -> Array:
        """Each author's characters besides white space."""
        return np.bincount(self.labels, list(map(visible_length, self.texts)))

    @property
    def scant_authors(self) -> tuple[str, ...]:
        """Those with too little text to be recognised, and so to be ruled out."""
        sizes = self.amounts
        others = (sizes.sum() - sizes) / max(len(sizes) - 1, 1)
        scant = sizes < np.clip(others / 10, _TOO_LITTLE, _ENOUGH)
        return tuple(self.authors[label] for label in np.flatnonzero(scant))

    @property
    def authors_with_one_work(self) -> tuple[str, ...]:
        owners = np.unique(np.array([self.labels, self.works]), axis=1)[0]
        return tuple(self.authors[label] for label in np.flatnonzero(np.bincount(owners) == 1))

    def folds(self, most: int) -> list[Array]:
        """Masks of texts to hold out: whole works, and never all of an author's.

        An author's only work is in no fold, since nothing would be left to know them by.
        """
        fold_of: dict[int, int] = {}
        dealt = [0] * len(self.authors)
        for label, work in zip(self.labels.tolist(), self.works.tolist(), strict=True):
            if work not in fold_of:
                fold_of[work] = dealt[label] % most
                dealt[label] += 1
        assigned = np.array([fold_of[work] for work in self.works.tolist()])
        masks = []
        for fold in range(most):
            held = assigned == fold
            orphaned = np.bincount(self.labels[~held], minlength=len(self.authors)) == 0
            held &= ~np.isin(self.works, self.works[orphaned[self.labels]])
            if held.any():
                masks.append(held)
        return masks
