"""One spelling for each author and work, however the user typed it."""

import unicodedata

from whosehand.reading.text import normalised


class Spellings:
    """Names that differ only in case, spacing or a final full stop take the first spelling."""

    def __init__(self) -> None:
        self._chosen: dict[str, str] = {}
        self._first: dict[str, str] = {}
        self.merged: list[str] = []

    def of(self, name: str) -> str:
        if name not in self._chosen:
            tidy = " ".join(normalised(name).split())
            key = unicodedata.normalize("NFKC", tidy).casefold().rstrip(".")
            self._chosen[name] = first = self._first.setdefault(key, tidy)
            if first != tidy:
                self.merged.append(f"{tidy!r} as {first!r}")
        return self._chosen[name]
