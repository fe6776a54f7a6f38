"""One spelling for each author and work, however the user typed it."""

import re
import unicodedata

from whosehand.reading.text import normalised

_APOSTROPHES = str.maketrans("’‘ʼ´`", "'" * 5)


def spelling_key(name: str) -> str:
    """What all the spellings of one name share."""
    spaced = " ".join(name.translate(_APOSTROPHES).split())
    return unicodedata.normalize("NFKC", spaced).casefold().rstrip(".")


def loose_key(name: str) -> str:
    """The same for "Ana Ilić", "ana_ilic" and "Ilić, Ana", who are probably one person."""
    bare = re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFD", spelling_key(name)))
    return " ".join(sorted(filter(None, re.split(r"[\s_,.()-]+", bare))))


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
