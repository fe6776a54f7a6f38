"""One spelling for each author and work, however the user typed it."""

import unicodedata

from whosehand.reading.text import normalised


def spelling_key(name: str) -> str:
    """What all the spellings of one name share."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold().rstrip(".")


class Spellings:
    """Names that differ only in case, spacing or a final full stop take the first spelling."""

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
