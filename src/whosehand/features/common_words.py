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
_PRIOR_USES = 2


class Passages(NamedTuple):
    """Of some texts, in order."""

    roots: Array
    unfamiliar: Array
    """The share of words that are not among the thousand most widespread."""
    unseen: Array
    """The share that are not among the words at all."""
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
    usually_unseen: float = 1
    """The share of the median author's words that no other author has."""

    @classmethod
    def learned_from(
        cls, authors: Sequence[Sequence[str]], folding: Folding
    ) -> tuple[CommonWords, Array]:
        """From each author's works. The authors all count the same.

        Also each one's share of private words: in several of their works, and in nobody else's.
        """
        folding = replace(folding, dropped=[])
        text = _spelled(folding, [work for own in authors for work in own])
        words, (passages, works) = text.tokens.symbols.astype(np.int64), _cut(text)
        writers = np.arange(len(authors)).repeat(list(map(len, authors)))[works]
        words, passages, uses = _pairs(words, passages)
        owners = writers[passages]
        spread = np.bincount(words, 1 / np.bincount(writers)[owners])
        order = np.argsort(-spread, kind="stable")[: np.count_nonzero(spread)]
        is_lone = np.bincount(_pairs(words, owners)[0])[words] == 1
        recurs = np.bincount(_pairs(words, works[passages])[0])[words] > 1
        lone, private, sizes = (
            np.bincount(owners, uses * kept, len(authors)) + 1
            for kept in (is_lone, is_lone & recurs, 1)
        )
        spelt = [text.tokens.alphabet[symbol] for symbol in order.tolist()]
        return cls(folding, spelt, float(np.median(lone / sizes))), private / sizes

    def novelty(self, unseen: Array, passages: Array) -> Array:
        """In logs, how many more unseen words texts have than an outsider's would."""
        sizes = passages * PASSAGE
        excess: Array = (unseen * sizes + _PRIOR_USES) / (self.usually_unseen * sizes + _PRIOR_USES)
        return np.log(excess)

    def passages(self, texts: Sequence[str]) -> Passages:
        found, done = [], 0
        for own in run_tasks(self._passages, batches(texts), "Comparing kinds"):
            found.append(own._replace(texts=own.texts + done))
            done += own.texts[-1] + 1
        return Passages(*map(np.concatenate, zip(*found, strict=True)))

    def _passages(self, texts: Sequence[str]) -> Passages:
        text, width = _spelled(self.folding, texts), COUNTED + 3
        passages, owners = _cut(text)
        found = map(self._columns.get, text.tokens.alphabet, repeat(width - 1))
        cells = passages * width + np.fromiter(found, np.intp)[text.tokens.symbols]
        counts = np.bincount(cells, minlength=len(owners) * width).reshape(-1, width)
        sizes = np.maximum(counts.sum(axis=1), 1)
        shares = (counts / sizes[:, None]).astype(np.float32)
        rare, unseen = shares[:, -2:].T
        return Passages(np.sqrt(shares[:, :COUNTED]), rare + unseen, unseen, owners, sizes)

    @cached_property
    def _columns(self) -> dict[str, int]:
        familiar = {word: min(place, COUNTED) for place, word in enumerate(self.words[:_FAMILIAR])}
        return dict.fromkeys(self.words, COUNTED + 1) | familiar


def _pairs(words: Array, places: Array) -> tuple[Array, Array, Array]:
    """Each distinct word and place, and how often they meet."""
    keys, counts = count_keys(words << 24 | places)
    return keys >> 24, keys & (1 << 24) - 1, counts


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
