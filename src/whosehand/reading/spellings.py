"""One spelling for each author and work, however the user typed it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from whosehand.reading.text import normalised

_APOSTROPHES = str.maketrans("’‘ʼ´`", "'" * 5)
_USUAL = 3
"""A name on so many texts is no slip."""
_SHORTEST_WORD, _SHORTEST_NAME, _LONGEST_NAME = 3, 7, 80


def spelling_key(name: str) -> str:
    """What all the spellings of one name share."""
    spaced = " ".join(name.translate(_APOSTROPHES).split())
    return unicodedata.normalize("NFKC", spaced).casefold().rstrip(".")


def loose_key(name: str) -> str:
    """The same for "Ana Ilić", "ana_ilic" and "Ilić, Ana", who are probably one person."""
    bare = unaccented(spelling_key(name))
    return " ".join(sorted(filter(None, re.split(r"[\s_,.()-]+", bare))))


def unaccented(name: str) -> str:
    return re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFD", name))


def misspelt(texts: Mapping[str, int]) -> Iterator[list[str]]:
    """Pairs of a usual name and a name on one text alone, which are a slip of the hand apart."""
    lone = {form: name for name in texts if texts[name] == 1 for form in _less_a_letter(name)}
    for name in (name for name in texts if lone and texts[name] >= _USUAL):
        for other in sorted({lone[form] for form in _less_a_letter(name) & lone.keys()}):
            if loose_key(other) != loose_key(name):
                yield [name, other]


def _less_a_letter(name: str) -> set[str]:
    """Names share a form if a letter was added, changed or moved. Initials are left alone."""
    if not _SHORTEST_NAME <= len(key := loose_key(name)) <= _LONGEST_NAME:
        return set()
    words = re.finditer(rf"\S{{{_SHORTEST_WORD},}}", key)
    return {key, *(key[:at] + key[at + 1 :] for word in words for at in range(*word.span()))}


class Spellings:
    """Names that differ only in case, spacing, apostrophes or a final stop become the first."""

    def __init__(self) -> None:
        self._chosen: dict[str, str] = {}
        self._first: dict[str, str] = {}
        self.merged: list[str] = []

    def of(self, name: str) -> str:
        if name not in self._chosen:
            tidy = " ".join(normalised(name).split())
            self._chosen[name] = first = self._first.setdefault(spelling_key(tidy), tidy)
            if first != tidy:
                self.merged.append(f"{tidy!r} as {first!r}")
        return self._chosen[name]
