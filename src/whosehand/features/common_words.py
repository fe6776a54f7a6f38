"""Passages as the square roots of their commonest words' frequencies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array, count_keys
from whosehand.features.folding import Folding
from whosehand.features.tokens import Spelled, flattened
from whosehand.parallel import batches, run_tasks

PASSAGE = 300
"""Words."""
COUNTED, _FAMILIAR = 200, 1000


class Passages(NamedTuple):
    """Of some texts, in order."""

    roots: Array
    unfamiliar: Array
    """The share of words that are not among the thousand most widespread."""
    texts: Array
    """The number of the text that each is from."""
    sizes: Array

    def means(self, values: Array, groups: Array | None = None) -> tuple[Array, Array]:
        """For each text or ascending group of texts: the mean, and its worth in whole passages."""
        owners = self.texts if groups is None else groups[self.texts]
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        worth = np.add.reduceat(self.sizes, firsts)
        return (np.add.reduceat(values.T * self.sizes, firsts, axis=-1) / worth).T, worth / PASSAGE


@dataclass(frozen=True)
class CommonWords:
    folding: Folding
    """So that a scanner's or a keyboard's spellings move no text."""
    words: list[str]
    """Those in most passages first."""

    @classmethod
    def learned_from(cls, authors: Sequence[str], folding: Folding) -> CommonWords:
        """From a text for each author. They all count the same."""
        folding = replace(folding, dropped=[])
        text = _spelled(folding, authors)
        passages, owners = _cut(text)
        pairs = count_keys(text.tokens.symbols.astype(np.int64) << 24 | passages)[0]
        weights = (1 / np.bincount(owners))[owners]
        spread = np.bincount(pairs >> 24, weights[pairs & (1 << 24) - 1])
        order = np.argsort(-spread, kind="stable")[:_FAMILIAR]
        return cls(folding, [text.tokens.alphabet[symbol] for symbol in order.tolist()])

    def passages(self, texts: Sequence[str]) -> Passages:
        found, done = [], 0
        for own in run_tasks(self._passages, batches(texts), "Comparing kinds"):
            found.append(own._replace(texts=own.texts + done))
            done += own.texts[-1] + 1
        return Passages(*map(np.concatenate, zip(*found, strict=True)))

    def _passages(self, texts: Sequence[str]) -> Passages:
        text, width = _spelled(self.folding, texts), COUNTED + 2
        passages, owners = _cut(text)
        found = map(self._columns.get, text.tokens.alphabet, repeat(width - 1))
        cells = passages * width + np.fromiter(found, np.intp)[text.tokens.symbols]
        counts = np.bincount(cells, minlength=len(owners) * width).reshape(-1, width)
        sizes = np.maximum(counts.sum(axis=1), 1)
        shares = (counts / sizes[:, None]).astype(np.float32)
        return Passages(np.sqrt(shares[:, :COUNTED]), shares[:, -1], owners, sizes)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {word: min(place, COUNTED) for place, word in enumerate(self.words)}


def _spelled(folding: Folding, texts: Sequence[str]) -> Spelled:
    return folding.spelled([flattened(text, folding.unspaced) for text in texts])


def _cut(text: Spelled) -> tuple[Array, Array]:
    """Each word's passage, and each passage's text. An empty text has one passage too."""
    lengths = text.lengths(text.starts)
    counts = np.maximum(np.rint(lengths / PASSAGE).astype(np.intp), 1)
    texts = np.arange(len(lengths))
    own = texts.repeat(lengths)
    places = np.arange(len(own)) - (lengths.cumsum() - lengths)[own]
    passages = (counts.cumsum() - counts)[own] + places * counts[own] // lengths[own]
    return passages, texts.repeat(counts)
