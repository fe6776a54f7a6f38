"""Letters and words in any script, decided once for each distinct character."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from whosehand.arrays import Array
from whosehand.cleaning import without_arabic_marks

# Joiners and the soft hyphen stand inside words and are no part of their spelling.
_INVISIBLE = "\u200c\u200d\u2060\u00ad"
_SAMPLE = 20_000


class Kind(IntEnum):
    SPACE = 0
    SYMBOL = 1
    DIGIT = 2
    MARK = 3
    LETTER = 4
    UNSPACED_LETTER = 5
    """Of a script that puts no spaces between words, such as Chinese, Japanese or Thai."""


@cache
def kind_of(character: str) -> Kind:
    category = unicodedata.category(character)[0]
    if category == "L":
        return Kind.UNSPACED_LETTER if _is_unspaced(character) else Kind.LETTER
    if character.isspace():
        return Kind.SPACE
    return {"M": Kind.MARK, "N": Kind.DIGIT}.get(category, Kind.SYMBOL)


def _is_unspaced(letter: str) -> bool:
    """Unicode's line-breaking classes know the scripts that may break between any letters."""
    if letter < "\u0e00":  # Thai is the first of them: spare other texts the import
        return False
    import regex

    return bool(regex.match(r"[\p{lb=ID}\p{lb=CJ}\p{lb=NS}\p{lb=SA}]", letter))


def code_points(text: str) -> Array:
    if text.isascii():
        return np.frombuffer(text.encode("ascii"), np.uint8)
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def text_of(points: Array) -> str:
    return points.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Spelling:
    """A sequence of symbols, each an index into a sorted alphabet."""

    symbols: Array
    alphabet: list[str]

    @classmethod
    def of_text(cls, text: str) -> Spelling:
        points = code_points(text)
        ascii_only = points.dtype == np.uint8
        if ascii_only:
            return cls(points, [chr(point) for point in range(128)])
        seen = np.zeros(int(points.max()) + 1, bool)
        seen[:128] = True
        seen[points[points >= 128]] = True
        present = seen.nonzero()[0]
        numbers = np.zeros(len(seen), np.min_scalar_type(len(present)))
        numbers[present] = np.arange(len(present))
        return cls(numbers.take(points), list(text_of(present)))

    @classmethod
    def of_tokens(cls, tokens: list[str]) -> Spelling:
        alphabet = sorted(set(tokens))
        numbers = dict(zip(alphabet, range(len(alphabet)), strict=True))
        dtype = np.min_scalar_type(len(alphabet))
        return cls(np.fromiter(map(numbers.__getitem__, tokens), dtype, len(tokens)), alphabet)

    def respelled(self, replacements: list[str]) -> Spelling:
        """With each entry of the alphabet replaced. Equal replacements become one symbol."""
        renamed = Spelling.of_tokens(replacements)
        return Spelling(renamed.symbols.take(self.symbols), renamed.alphabet)

    def per_symbol(self, values: list[int], dtype: type = np.uint8) -> Array:
        """Spread one value for each entry of the alphabet over the sequence."""
        return np.array(values, dtype).take(self.symbols)

    def kinds(self) -> Array:
        return self.per_symbol([kind_of(symbol[0]) for symbol in self.alphabet])


@cache
def folded(character: str) -> str:
    """Case folding, except that Turkish İ does not leave a loose dot behind."""
    return "i" if character == "İ" else unicodedata.normalize("NFC", character.casefold())


def lacks_spaces(text: str) -> bool:
    """Whether words run together. Chinese that its user has segmented does not."""
    sample = text[:: len(text) // _SAMPLE + 1]
    if sample.isascii():
        return False
    counts = np.bincount(Spelling.of_text(sample).kinds(), minlength=len(Kind))
    unspaced = counts[Kind.UNSPACED_LETTER]
    return bool(unspaced > counts[Kind.LETTER] and unspaced > 8 * sample.count(" "))


def folded_letters(text: str) -> Spelling:
    """The case-folded letters and marks of a text, all else having become a space (symbol 0)."""
    if not text.isascii():
        text = without_arabic_marks(text)
        if "ı" in text and 4 * text.count("ı") > text.count("i"):
            text = text.replace("I", "ı")  # Turkish and Azeri pair I with the dotless ı
    spelling = Spelling.of_text(f" {text} ")
    irregular = [c for c in spelling.alphabet if c in _INVISIBLE or len(folded(c)) > 1]
    if irregular:
        for character in irregular:
            text = text.replace(character, "" if character in _INVISIBLE else folded(character))
        spelling = Spelling.of_text(f" {text} ")
    letters = spelling.respelled(
        [folded(c) if kind_of(c) >= Kind.MARK else " " for c in spelling.alphabet]
    )
    return _with_marks_attached(letters)


def _with_marks_attached(letters: Spelling) -> Spelling:
    """Make one symbol of each letter and its combining marks. A mark with no letter is dropped."""
    if not any(kind_of(letter) == Kind.MARK for letter in letters.alphabet):
        return letters
    import regex

    text = text_of(letters.per_symbol([ord(letter) for letter in letters.alphabet], np.uint32))
    return Spelling.of_tokens(regex.findall(r" |\p{L}\p{M}*", text))


def words(text: str) -> list[str]:
    """The case-folded words. Where a script has no spaces, each letter stands for a word."""
    letters = folded_letters(text)
    spelled = letters.alphabet
    if lacks_spaces(text):
        spelled = [f" {s} " if kind_of(s[0]) == Kind.UNSPACED_LETTER else s for s in spelled]
    # NumPy pads shorter strings with zeros, which are then dropped.
    points = np.array(spelled).take(letters.symbols).view(np.uint32)
    return text_of(points if max(map(len, spelled)) == 1 else points[points != 0]).split()


def visible_length(text: str) -> int:
    """The number of characters besides white space, which wrapping and indentation leave alone."""
    if text.isascii():
        return int(np.count_nonzero(code_points(text) > ord(" ")))
    return sum(map(len, text.split()))
