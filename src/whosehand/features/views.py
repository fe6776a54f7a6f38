"""Four ways to read a text as a sequence of numbered symbols. Each shows other habits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from whosehand.arrays import Array, count_keys
from whosehand.features.letters import WHITE_SPACE, Kind, kind_of, kinds_of
from whosehand.features.spelling import Spelling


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
_LONG_TEXT = 2000


@dataclass(frozen=True)
class Stream:
    """The symbols of several pieces of text, end to end."""

    symbols: Array
    lengths: Array


def flattened(text: str, unspaced: bool) -> str:
    """The text without layout, so that wrapping and indentation change nothing."""
    if unspaced or len(text) < _LONG_TEXT:
        flat = ("" if unspaced else " ").join(text.split())
    else:  # the same, without making a string of every word
        for space in WHITE_SPACE:
            text = text.replace(space, " ")
        data = np.frombuffer(text.strip().encode("utf-8", "replace"), np.uint8)
        spaces = data == ord(" ")
        flat = data[~(spaces & np.roll(spaces, 1))].tobytes().decode()
    # A line may break after a hyphen where there was no space.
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
        repeats = np.bincount(tokens.symbols, minlength=len(tokens.alphabet)).tolist()
        words = [word for word, number in zip(tokens.alphabet, repeats, strict=True) if number > 1]
        reading = cls(unspaced, characters, words, _common(tokens, lengths, unmasked))
        return reading, reading._streams(spelling, tokens, lengths)

    def streams(self, pieces: Sequence[str]) -> dict[str, Stream]:
        spelling = _spelled(pieces)
        return self._streams(spelling, *_tokens(spelling, self.unspaced))

    def _streams(self, spelling: Spelling, tokens: Spelling, lengths: Array) -> dict[str, Stream]:
        distinct, seen = tokens.alphabet, tokens.symbols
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
            return _token_spans(spelling, self.unspaced)
        kept = np.ones(len(spelling.symbols), bool)
        if view == "punctuation":
            kept = _outside_phrases(spelling, np.where(kinds_of(spelling) >= Kind.MARK, _PHRASE, 0))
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


def _token_spans(spelling: Spelling, unspaced: bool) -> tuple[Array, Array]:
    """A token is a word, a number or a single other character, with any combining marks."""
    alone, space, word, number, mark = range(5)
    classes = {Kind.SPACE: space, Kind.DIGIT: number, Kind.MARK: mark, Kind.LETTER: word}
    classes[Kind.UNSPACED_LETTER] = alone if unspaced else word
    table = [classes.get(kind_of(character), alone) for character in spelling.alphabet]
    kinds = spelling.per_symbol(table)
    before = np.roll(kinds, 1)  # the last is a line end
    cuts = (kinds == alone) | (kinds != before)
    if mark in table:
        cuts &= (before == space) | ~((kinds == mark) | ((kinds == word) & (before == mark)))
    return np.flatnonzero(cuts & (kinds != space)), np.flatnonzero(cuts & (before != space))


def _tokens(spelling: Spelling, unspaced: bool) -> tuple[Spelling, Array]:
    """All tokens, and the number in each piece."""
    starts, ends = _token_spans(spelling, unspaced)
    breaks = np.flatnonzero(spelling.symbols == spelling.alphabet.index("\n"))
    tokens = spelling.tokens(starts, np.minimum(ends, starts + _LONGEST_TOKEN))
    return tokens, np.diff(starts.searchsorted(breaks), prepend=0)


def _common(tokens: Spelling, lengths: Array, unmasked: int) -> list[str]:
    """The tokens found in most pieces, and after them any other punctuation."""
    lowered = tokens.respelled([token.lower() for token in tokens.alphabet])
    pieces = np.arange(len(lengths)).repeat(lengths)
    pairs, _ = count_keys(lowered.symbols.astype(np.int64) << 24 | pieces)
    order = np.argsort(-np.bincount(pairs >> 24), kind="stable").tolist()
    ranked = [lowered.alphabet[symbol] for symbol in order]
    others = [token for token in ranked[unmasked:] if kind_of(token[0]) < Kind.MARK]
    return (ranked[:unmasked] + others)[:_MOST_SYMBOLS]
