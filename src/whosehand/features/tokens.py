"""Pieces of text without their layout, as characters and as tokens."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.features.letters import WHITE_SPACE, Kind, kind_of
from whosehand.features.spelling import Spelling

LONGEST_TOKEN = 50
_LONG_TEXT = 2000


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
class Spelled:
    """Flattened pieces end to end, each followed by a line end. All digits are one."""

    characters: Spelling
    breaks: Array
    """Where the line ends are."""
    tokens: Spelling
    starts: Array
    ends: Array

    @classmethod
    def of(cls, pieces: Sequence[str], unspaced: bool, longest: int = LONGEST_TOKEN) -> Spelled:
        characters = Spelling.of_text("\n".join([*pieces, ""]))
        characters = characters.respelled(
            ["0" if c.isdecimal() else c for c in characters.alphabet]
        )
        breaks = np.flatnonzero(characters.symbols == characters.alphabet.index("\n"))
        starts, ends = _token_spans(characters, unspaced)
        tokens = characters.tokens(starts, np.minimum(ends, starts + longest))
        return cls(characters, breaks, tokens, starts, ends)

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
