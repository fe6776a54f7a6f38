"""The files that the rows of a table name."""

import re
from collections import defaultdict
from functools import cached_property

from whosehand.reading.names import is_not_text, stem_of
from whosehand.reading.places import Disk, File, Parts
from whosehand.reading.problems import MAX_FOLDER_DEPTH, Unreadable
from whosehand.reading.text import normalised
from whosehand.wording import listed

_SEARCH_DEPTH = 3


class References:
    """Finds files beside a table, or in the folders beside it, with or without an extension."""

    def __init__(self, folder: File, within: File | None = None) -> None:
        self._folder = folder
        self._within = within or folder
        self._origins: dict[str, str] = {}

    def resolve(self, reference: str) -> File:
        reference = reference.strip().replace("\\", "/").removeprefix("./")
        if not reference or "\0" in reference:
            raise Unreadable("names no file", "Fill in the path, or remove the row.")
        place = self._folder.place
        try:
            found = place.find(self._folder, reference)
        except Unreadable as error:
            if found := self._moved(reference):
                return found
            raise Unreadable(f"names {reference}, which {error.problem}", error.remedy) from error
        found = found or self._moved(reference)
        found = found or self._search(reference)
        if not found and isinstance(place, Disk):
            # JGAAP's paths start from the working folder.
            found = place.find(place.file(""), reference)
        if not found:
            raise Unreadable(
                f"names {reference}, which does not exist",
                "Give each path from the folder that holds the table.",
                missing_file=reference,
            )
        return found

    def find(self, reference: str) -> File | None:
        try:
            return self.resolve(reference)
        except Unreadable:
            return None

    def _moved(self, reference: str) -> File | None:
        """An absolute path from another machine, whose end leads from the table to the file."""
        steps = reference.split("/")
        if not re.match(r"([A-Za-z]:)?/", reference) or ".." in steps:
            return None
        for start in range(max(1, len(steps) - MAX_FOLDER_DEPTH), len(steps)):
            tail = "/".join(steps[start:])
            if steps[start] and (found := self._folder.place.find(self._folder, tail)):
                if (other := self._origins.setdefault(tail, reference)) != reference:
                    raise Unreadable(
                        f"names {reference} and {other}, but only {found.name} is there",
                        "Give each path from the folder that holds the table.",
                    )
                return found
        return None

    def _search(self, reference: str) -> File | None:
        *folders, name = normalised(reference).split("/")
        matches = [
            self._within.child(*parts)
            for parts in self._by_name.get(name.casefold(), [])
            if not folders or list(map(normalised, parts[-1 - len(folders) : -1])) == folders
        ]
        if len(matches) > 1:
            raise Unreadable(
                f"names {reference}, which could be {listed([file.name for file in matches])}",
                "Give its path in full.",
            )
        return matches[0] if matches else None

    @cached_property
    def _by_name(self) -> dict[str, list[Parts]]:
        index = defaultdict(list)
        for parts in self._within.place.walk(self._within.path, _SEARCH_DEPTH):
            name = normalised(parts[-1]).casefold()
            if not is_not_text(name):
                for key in {name, stem_of(name)}:
                    index[key].append(parts)
        return index
