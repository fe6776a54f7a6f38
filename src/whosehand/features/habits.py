"""The words, phrases, spellings and punctuation of a text, as a reader would name them.

A habit's key is its lower-case tokens with spaces between, or else begins with one of the signs
below. What only a word processor decides, such as the shape of a quotation mark, is no habit.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, islice, pairwise

import regex

from whosehand.features.letters import folded_word

LOWER, CAPITAL, PATTERN = "\1", "\2", "\3"
"""A word in lower case; one with a capital within a sentence; and a row of `_PATTERNS`."""

_UNSPACED = r"[\p{lb=ID}\p{lb=CJ}\p{lb=NS}\p{lb=SA}]"
_WORD = r"\p{L}[\p{L}\p{M}\u200c\u200d]*"
_REST = rf"{_WORD}(?:['-]{_WORD})*|\p{{N}}+(?:[.,:]\p{{N}}+)*|[:;]-?[()DP](?!\w)|[!?]+|\n\s*\n"
_MARKS = r"(?:\.{2,}|-{2,}|\*+|,+|'+|[\p{P}\p{S}])"
_TOKENS = {
    False: regex.compile(f"{_REST}|{_MARKS}"),
    True: regex.compile(rf"(?=\p{{L}}){_UNSPACED}\p{{M}}*|{_REST}|{_MARKS}"),
}
_PATTERNS = {
    name: regex.compile(pattern)
    for name, pattern in {
        "a sentence begun in lower case": r"[.!?](?<=\p{Ll}{4}.)\s+\K\p{Ll}+",
        "a word in capitals": r"\b\p{Lu}{4,}\b",
        "a letter drawn out": r"(\p{Ll})\1\1+",
        "a space before punctuation": r" [,.!?;:،؟](?<=\p{L}..)(?=\s|$)",
        "no space after punctuation": r"[,.!?;،؟](?<=[\p{Ll}\p{Arabic}]{3}.)(?=\p{L}{4})",
    }.items()
}
_PLAIN = str.maketrans(
    dict.fromkeys("‘’ʼ`´", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑–", "-")
) | {ord("…"): "...", ord("—"): "--", ord("\u00ad"): "", ord("\u00a0"): " "}
_WITHIN_SENTENCE = ",;"


@dataclass(frozen=True)
class Wording:
    text: str
    unspaced: bool

    @classmethod
    def of(cls, text: str, unspaced: bool) -> Wording:
        plain = plainly_typed(text)
        return cls(regex.sub(r"(?<!\n)\n(?!\n)", "", plain) if unspaced else plain, unspaced)

    @cached_property
    def _written(self) -> list[str]:
        tokens: list[str] = _TOKENS[self.unspaced].findall(self.text)
        return tokens

    @cached_property
    def _folded(self) -> list[str]:
        forms = {t: t.lower() if t.isascii() else _lowered(t) for t in set(self._written)}
        return list(map(forms.__getitem__, self._written))

    @cached_property
    def _are_words(self) -> list[bool]:
        return [token[0].isalpha() for token in self._written]

    @property
    def size(self) -> int:
        return sum(self._are_words)

    def keys(self) -> Iterator[str]:
        """One for each use of each habit."""
        folded, words = self._folded, self._are_words
        pairs = list(map(min, words, words[1:], strict=False))
        triples = map(min, pairs, words[2:], strict=False)
        return chain(
            (token for token in folded if not token[0].isspace() and not token[0].isnumeric()),
            map(" ".join, compress(pairwise(folded), pairs)),
            map(" ".join, compress(zip(folded, folded[1:], folded[2:], strict=False), triples)),
            (LOWER + token for token in self._written if token.islower()),
            (
                CAPITAL + token
                for before, written, token in zip(
                    folded, self._written[1:], folded[1:], strict=False
                )
                if written[0].isupper() and (before[0].isalpha() or before in _WITHIN_SENTENCE)
            ),
            (PATTERN + name for name, form in _PATTERNS.items() for _ in form.finditer(self.text)),
        )

    def spans(self, key: str, most: int) -> list[tuple[int, int]]:
        """Where the first uses of a habit are in `text`."""
        if key[0] == PATTERN:
            return [match.span() for match in islice(_PATTERNS[key[1:]].finditer(self.text), most)]
        wanted = key.removeprefix(LOWER).split(" ")
        tokens = self._written if key[0] == LOWER else self._folded
        starts = (
            at
            for at, token in enumerate(tokens)
            if token == wanted[0] and tokens[at : at + len(wanted)] == wanted
        )
        places = self._places
        return [(places[at][0], places[at + len(wanted) - 1][1]) for at in islice(starts, most)]

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        return [match.span() for match in _TOKENS[self.unspaced].finditer(self.text)]


def plainly_typed(text: str) -> str:
    """Without what a word processor makes of quotation marks, dashes and dots."""
    for typeset, plain in () if text.isascii() else _PLAIN.items():
        text = text.replace(chr(typeset), plain)
    return text


def bare(word: str) -> str:
    """Without apostrophes, hyphens and accents."""
    letters = unicodedata.normalize("NFD", word)
    return "".join(c for c in letters if c not in "'-" and not unicodedata.combining(c))


def _lowered(token: str) -> str:
    """Full case folding would show straße as strasse."""
    return (
        token.replace("İ", "i").lower()
        if token.lower() != token.upper()
        else (folded_word(token) or token)
    )
