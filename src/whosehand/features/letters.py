"""Letters and words in any script, decided once for each distinct character."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np
lazy import regex

from whosehand.arrays import Array, run_bounds
from whosehand.cleaning import without_arabic_marks
from whosehand.cleaning.layout import is_unspaced
from whosehand.features.passages import evenly
from whosehand.features.spelling import Spelling, code_points

# Joiners and the soft hyphen stand inside words and are no part of their spelling.
INVISIBLE = "\u200c\u200d\u2060\u00ad"
_SLICES, _SLICE = 40, 500
WHITE_SPACE = (
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)
"""What `str.split` splits at."""
_IS_VISIBLE = ~np.isin(np.arange(ord(max(WHITE_SPACE)) + 2), code_points(WHITE_SPACE))
_ASCII_BLANKS = bytes(range(ord(" ") + 1))
_ASCII_LETTERS = "".join(c.lower() if c.isalpha() else " " for c in map(chr, range(128)))
LONGEST_WORD = 100
"""Longer words are cut to this many letters, since every key is as wide as the widest."""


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
        return Kind.UNSPACED_LETTER if is_unspaced(character) else Kind.LETTER
    if character.isspace():
        return Kind.SPACE
    return {"M": Kind.MARK, "N": Kind.DIGIT}.get(category, Kind.SYMBOL)


def kinds_of(spelling: Spelling) -> Array:
    return spelling.per_symbol([kind_of(symbol[0]) for symbol in spelling.alphabet])


@cache
def folded(character: str) -> str:
    """Case folding, except that Turkish İ does not leave a loose dot behind."""
    return "i" if character == "İ" else unicodedata.normalize("NFC", character.casefold())


def folded_word(word: str) -> str:
    """One word as `folded_letters` spells it."""
    return "".join(folded(c) for c in without_arabic_marks(word) if c not in INVISIBLE)


def lacks_spaces(text: str) -> bool:
    """Whether words run together. Chinese that its user has segmented does not."""
    step = max(len(text) // _SLICES, _SLICE)
    sample = "".join(text[start : start + _SLICE] for start in range(0, len(text), step))
    if sample.isascii():
        return False
    counts = np.bincount(kinds_of(Spelling.of_text(sample)), minlength=len(Kind))
    unspaced = counts[Kind.UNSPACED_LETTER]
    if unspaced <= counts[Kind.LETTER]:
        return False
    # Indentation separates no words.
    return bool(unspaced > 8 * sum(line.strip().count(" ") for line in sample.split("\n")))


def are_unspaced(texts: Sequence[str]) -> bool:
    """Going by the beginnings of texts from across the corpus."""
    return lacks_spaces("".join(text[:1000] for text in evenly(texts, 2000)))


def folded_letters(text: str) -> Spelling:
    """The case-folded letters and marks of a text, all else having become a space (symbol 0)."""
    return _with_marks_attached(_folded_characters(text))


def spaced_words(text: str) -> list[str]:
    """The case-folded runs of letters and marks. It is the quicker where spaces divide words."""
    if text.isascii():
        return text.translate(_ASCII_LETTERS).split()
    return _folded_characters(text).text().split()


def _folded_characters(text: str) -> Spelling:
    spelling = Spelling.of_text(f" {text} ")
    # The alphabet tells whether the whole text needs a further pass.
    irregular = [c for c in spelling.alphabet[128:] if c in INVISIBLE or len(folded(c)) > 1]
    alphabet = "".join(spelling.alphabet)
    if irregular or "ı" in alphabet or without_arabic_marks(alphabet) != alphabet:
        text = without_arabic_marks(text)
        if 4 * text.count("ı") > text.count("i"):
            text = text.replace("I", "ı")  # Turkish and Azeri pair I with the dotless ı
        for character in irregular:
            text = text.replace(character, "" if character in INVISIBLE else folded(character))
        spelling = Spelling.of_text(f" {text} ")
    return spelling.respelled(
        [folded(c) if kind_of(c) >= Kind.MARK else " " for c in spelling.alphabet]
    )


def _with_marks_attached(letters: Spelling) -> Spelling:
    """Make one symbol of each letter and its combining marks. A mark with no letter is dropped."""
    if not any(kind_of(letter) == Kind.MARK for letter in letters.alphabet):
        return letters
    return Spelling.of_tokens(regex.findall(r" |\p{L}\p{M}*", letters.text()))


def word_bounds(letters: Spelling) -> tuple[Array, Array]:
    """Where each run of `folded_letters` begins and ends."""
    edges = run_bounds(letters.symbols != 0)[1:-1]
    return edges[0::2], edges[1::2]


def spelled_words(text: str) -> Spelling:
    """The case-folded words. Where a script has no spaces, each letter stands for a word."""
    letters = folded_letters(text)
    begins, ends = word_bounds(letters)
    if lacks_spaces(text):
        alone = np.flatnonzero(kinds_of(letters) == Kind.UNSPACED_LETTER)
        cuts = np.union1d(np.concatenate([begins, ends]), np.concatenate([alone, alone + 1]))
        is_word = letters.symbols[cuts[:-1]] != 0
        begins, ends = cuts[:-1][is_word], cuts[1:][is_word]
    found = letters.tokens(begins, np.minimum(ends, begins + LONGEST_WORD))
    return found.respelled(found.alphabet)  # which sorts it


def words(text: str) -> list[str]:
    spelling = spelled_words(text)
    found: list[str] = np.array(spelling.alphabet, object).take(spelling.symbols).tolist()
    return found


def visible_length(text: str) -> int:
    """The number of characters besides white space, which wrapping and indentation leave alone."""
    if text.isascii():
        if len(text) < _SLICE:
            return len(text.encode().translate(None, _ASCII_BLANKS))
        return int(np.count_nonzero(code_points(text) > ord(" ")))
    return int(np.count_nonzero(_IS_VISIBLE.take(code_points(text), mode="clip")))
