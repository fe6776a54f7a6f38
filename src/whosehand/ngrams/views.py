"""Four ways to read a text as a sequence of numbered symbols. Each shows other habits."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from whosehand.arrays import Array, tally
from whosehand.ngrams.letters import Kind, Spelling, code_points, kind_of, text_of


@dataclass(frozen=True)
class View:
    label: str
    sizes: tuple[int, ...]
    bits: int
    """For each symbol. The longest n-gram must fit in 48."""


VIEWS = {
    "characters": View("characters", (2, 3, 4), 12),
    "words": View("words", (1, 2), 24),
    "masked": View("common words", (1, 2, 3), 12),
    "punctuation": View("punctuation", (2, 3, 4), 12),
}

# Symbol 0 is whatever the known texts lack; in `masked`, it is any uncommon word.
_OTHER, _CAPITALISED, _PHRASE = 0, 1, 1
_STAND_INS = {"characters": "□", "words": "*", "masked": ["*", "*A"], "punctuation": "□*"}
_MOST_SYMBOLS = 4000
_LONGEST_TOKEN = 50


@dataclass(frozen=True)
class Stream:
    """The symbols of several pieces of text, end to end."""

    symbols: Array
    lengths: Array


def flattened(text: str, unspaced: bool) -> str:
    """The text without layout, so that wrapping and indentation change nothing."""
    # A line may break after a hyphen where there was no space.
    flat = ("" if unspaced else " ").join(text.split())
    return re.sub(r"- (?<=\S- )", "-", flat)


@dataclass(frozen=True)
class Reading:
    """The symbols of each view, learned from known texts."""

    unspaced: bool
    characters: str
    words: list[str]
    common: list[str]
    """Punctuation and, in lower case, the words that are not masked."""

    @classmethod
    def learn(
        cls, pieces: Sequence[str], unspaced: bool, unmasked: int
    ) -> tuple[Reading, dict[str, Stream]]:
        """From flattened pieces; and their streams, since the work is mostly shared."""
        spelling = _spelled(pieces)
        tokens, lengths = _tokens(spelling, unspaced)
        uses = np.bincount(spelling.symbols, minlength=len(spelling.alphabet))
        usual = np.argsort(-uses, kind="stable")[: min(np.count_nonzero(uses), _MOST_SYMBOLS)]
        characters = "".join(spelling.alphabet[symbol] for symbol in usual)
        numbers = {token: number for number, token in enumerate(Counter(tokens))}
        seen = np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
        distinct = list(numbers)
        repeated = (np.bincount(seen, minlength=len(distinct)) > 1).tolist()
        words = [
            w
            for w, kept in zip(distinct, repeated, strict=True)
            if kept and len(w) <= _LONGEST_TOKEN
        ]
        reading = cls(unspaced, characters, words, _common(distinct, seen, lengths, unmasked))
        return reading, reading._streams(spelling, distinct, seen, lengths)

    def streams(self, pieces: Sequence[str]) -> dict[str, Stream]:
        spelling = _spelled(pieces)
        tokens, lengths = _tokens(spelling, self.unspaced)
        numbers = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
        seen = np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
        return self._streams(spelling, list(numbers), seen, lengths)

    def _streams(
        self, spelling: Spelling, distinct: list[str], seen: Array, lengths: Array
    ) -> dict[str, Stream]:
        numbers = self._numbers
        words = np.fromiter(map(numbers["words"].get, distinct, repeat(_OTHER)), np.uint32)
        masked = [
            numbers["masked"].get(token.lower(), _CAPITALISED if token[0].isupper() else _OTHER)
            for token in distinct
        ]
        characters = [numbers["characters"].get(c, _OTHER) for c in spelling.alphabet]
        marks = [
            _PHRASE if kind_of(c) >= Kind.MARK else numbers["punctuation"].get(c, _OTHER)
            for c in spelling.alphabet
        ]
        breaks = spelling.symbols == spelling.alphabet.index("\n")
        skeleton = spelling.per_symbol(marks, np.uint16)
        return {
            "characters": _stream(spelling.per_symbol(characters, np.uint16), ~breaks, breaks),
            "words": Stream(words.take(seen), lengths),
            "masked": Stream(np.array(masked, np.uint16).take(seen), lengths),
            "punctuation": _stream(
                skeleton, _outside_phrases(spelling, skeleton) & ~breaks, breaks
            ),
        }

    @cached_property
    def _symbols(self) -> dict[str, list[str]]:
        learned = {"words": self.words, "masked": self.common}
        return {v: [*_STAND_INS[v], *learned.get(v, self.characters)] for v in VIEWS}

    @cached_property
    def _numbers(self) -> dict[str, dict[str, int]]:
        return {
            view: dict(zip(symbols[first:], range(first, len(symbols)), strict=True))
            for view, symbols in self._symbols.items()
            for first in [len(_STAND_INS[view])]
        }

    def name(self, view: str, symbols: Sequence[int]) -> str:
        """An n-gram as text. A star stands for a masked word, or for a run of words."""
        separator = " " if view in ("words", "masked") and not self.unspaced else ""
        return separator.join(self._symbols[view][symbol] for symbol in symbols)

    def spans(self, text: str, view: str) -> tuple[Array, Array]:
        """Where each symbol of a flattened text begins and ends."""
        spelling = _spelled([text])
        if view in ("words", "masked"):
            starts = _token_starts(spelling, self.unspaced)[:-1]
            return starts, starts + np.array(
                [len(token) for token in _tokens(spelling, self.unspaced)[0]]
            )
        kept = np.ones(len(spelling.symbols), bool)
        if view == "punctuation":
            kept = _outside_phrases(spelling, np.where(spelling.kinds() >= Kind.MARK, _PHRASE, 0))
        starts = kept.nonzero()[0]
        return starts[:-1], starts[1:]


def _spelled(pieces: Sequence[str]) -> Spelling:
    """Each piece followed by a line end, which flattened text lacks. All digits are one."""
    spelling = Spelling.of_text("\n".join([*pieces, ""]))
    return spelling.respelled(["0" if c.isdecimal() else c for c in spelling.alphabet])


def _stream(symbols: Array, kept: Array, breaks: Array) -> Stream:
    places = kept.nonzero()[0]
    return Stream(
        symbols.take(places), np.diff(places.searchsorted(breaks.nonzero()[0]), prepend=0)
    )


def _outside_phrases(spelling: Spelling, skeleton: Array) -> Array:
    """False within a run of words with no punctuation, except at its first letter."""
    inside = skeleton == _PHRASE
    inside[1:-1] |= (
        inside[:-2] & inside[2:] & (spelling.symbols[1:-1] == spelling.alphabet.index(" "))
    )
    kept = np.ones(len(inside), bool)
    kept[1:] = ~(inside[1:] & inside[:-1])
    return kept


def _token_starts(spelling: Spelling, unspaced: bool) -> Array:
    """A token is a word, a number, a single other character, or the end of a piece."""
    alone, space, word, number, mark = range(5)
    classes = {Kind.SPACE: space, Kind.DIGIT: number, Kind.MARK: mark, Kind.LETTER: word}
    classes[Kind.UNSPACED_LETTER] = alone if unspaced else word
    table = [alone if c == "\n" else classes.get(kind_of(c), alone) for c in spelling.alphabet]
    kinds = spelling.per_symbol(table)
    before = np.concatenate([np.full(1, space, np.uint8), kinds[:-1]])
    starts = (kinds == alone) | ((kinds != before) & (kinds != space))
    if mark in table:
        first = (before == space) | np.roll(spelling.symbols == spelling.alphabet.index("\n"), 1)
        starts &= first | ~((kinds == mark) | ((kinds == word) & (before == mark)))
    return np.flatnonzero(starts)


def _tokens(spelling: Spelling, unspaced: bool) -> tuple[list[str], Array]:
    """All tokens, and the number in each piece."""
    starts = _token_starts(spelling, unspaced)
    points = spelling.per_symbol(code_points("".join(spelling.alphabet)).tolist(), np.uint32)
    ends = (points.take(starts) == ord("\n")).nonzero()[0]
    return text_of(np.insert(points, starts, ord(" "))).split(), np.diff(ends, prepend=-1) - 1


def _common(distinct: list[str], seen: Array, lengths: Array, unmasked: int) -> list[str]:
    """The tokens found in most pieces, and after them any other punctuation."""
    lowered = Spelling.of_tokens([token.lower() for token in distinct])
    pieces = np.arange(len(lengths)).repeat(lengths)
    pairs, _ = tally(lowered.symbols.take(seen).astype(np.int64) << 24 | pieces)
    order = np.argsort(-np.bincount(pairs >> 24), kind="stable").tolist()
    ranked = [lowered.alphabet[symbol] for symbol in order]
    others = [token for token in ranked[unmasked:] if kind_of(token[0]) < Kind.MARK]
    return [t for t in ranked[:unmasked] + others if len(t) <= _LONGEST_TOKEN][:_MOST_SYMBOLS]
