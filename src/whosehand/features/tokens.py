"""Pieces of text without their layout, as characters and as tokens."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array, ranges
from whosehand.features.letters import WHITE_SPACE, Kind, kind_of
from whosehand.features.spelling import Spelling

_LONGEST_TOKEN = 50
"""Saved models depend on this."""
_LONG_TEXT = 1000
_AFTER_HYPHEN = re.compile(r"- (?<=\S- )")


def flattened(text: str, unspaced: bool) -> str:
    """The text without layout, so that wrapping and indentation change nothing."""
    if unspaced or len(text) < _LONG_TEXT:
        flat = ("" if unspaced else " ").join(text.split())
    else:  # the same, without making a string of every word
        for space in WHITE_SPACE.lstrip(" "):
            text = text.replace(space, " ") if space in text else text
        flat = single_spaced(text.strip())
    # A line may break after a hyphen where there was no space.
    return _AFTER_HYPHEN.sub("-", flat)


def single_spaced(text: str) -> str:
    data = np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)
    kept = data != ord(" ")
    kept[1:] |= kept[:-1]
    return text if kept.all() else str(data[kept], "utf-8", "surrogatepass")


@dataclass(frozen=True)
class Spelled:
    """Flattened pieces end to end, each followed by a line end. All digits are one."""

    characters: Spelling
    breaks: Array
    """Where the line ends are."""
    tokens: Spelling
    starts: Array
    ends: Array

    @classmethod
    def of(cls, pieces: Sequence[str], unspaced: bool) -> Spelled:
        characters = Spelling.of_text("\n".join([*pieces, ""]))
        characters = characters.respelled(
            ["0" if c.isdecimal() else c for c in characters.alphabet]
        )
        breaks = np.flatnonzero(characters.symbols == characters.alphabet.index("\n"))
        starts, ends = _token_spans(characters, unspaced)
        tokens = characters.tokens(starts, np.minimum(ends, starts + _LONGEST_TOKEN))
        return cls(characters, breaks, tokens, starts, ends)

    def without(self, words: Collection[str]) -> Spelled:
        """As if these words had not been written. One space must part each word from the next."""
        listed = set(words)
        if listed.isdisjoint(alphabet := self.tokens.alphabet):
            return self
        gone = self.tokens.per_symbol([word in listed for word in alphabet], bool)
        # A word goes with the space before it, unless no word of its piece stays before it.
        pieces = self.breaks.searchsorted(self.starts[gone])
        stay = np.append(-1, self.starts[~gone])
        leads = stay[stay.searchsorted(self.starts[gone]) - 1] <= np.append(-1, self.breaks)[pieces]
        starts = self.starts[gone] - ~leads
        ends = np.minimum(self.ends[gone] + leads, self.breaks[pieces])
        cut = ranges(starts, ends - starts)
        characters = Spelling(np.delete(self.characters.symbols, cut), self.characters.alphabet)
        tokens = Spelling(self.tokens.symbols[~gone], alphabet)
        breaks, starts, ends = (
            places - cut.searchsorted(places)
            for places in (self.breaks, self.starts[~gone], self.ends[~gone])
        )
        return Spelled(characters, breaks, tokens, starts, ends)

    def lengths(self, places: Array) -> Array:
        """How many of the ascending `places` are in each piece."""
        return np.diff(places.searchsorted(self.breaks), prepend=0)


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
