"""Telling whether an addition repeats texts that are already in the case."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whosehand.web.additions import Addition
from whosehand.web.texts import Text

_LONGEST_BY_CHANCE = 80
"""In characters: one person may well write so much twice."""


class Repeat(NamedTuple):
    """An earlier addition, and each of its texts with the new one that could stand for it."""

    earlier: Addition
    pairs: list[tuple[Text, Text]]
    is_namesake: bool

    @property
    def lost(self) -> list[str]:
        """The texts that replacing would remove, with none in their place."""
        if not self.is_namesake:
            return []
        paired = {old for old, _ in self.pairs}
        return [t.document.id for t in self.earlier.texts if t.is_used and t not in paired]


def repeats(new: Addition, additions: Iterable[Addition]) -> list[Repeat]:
    """Two folders called Madison repeat nothing unless they share a file's name or a text."""
    found = []
    for earlier in additions:
        is_namesake = earlier.paths == new.paths
        pairs = list(_pairs(earlier, new, is_namesake))
        if pairs or (is_namesake and not earlier.files.keys().isdisjoint(new.files)):
            found.append(Repeat(earlier, pairs, is_namesake))
    return found


def _pairs(earlier: Addition, new: Addition, is_namesake: bool) -> Iterator[tuple[Text, Text]]:
    by_id = {text.document.id: text for text in new.texts}
    by_name = {_last_part(text): text for text in new.texts}
    by_words = {text.document.text: text for text in new.texts if not text.fault}
    for old in earlier.texts:
        name, words = old.document.id, old.document.text
        if old.correction.is_removed:
            continue
        # The rows of two tables share ids by chance, and short messages their words.
        if name in by_id and (is_namesake or name in earlier.files):
            yield old, by_id[name]
        elif words in by_words and (is_namesake or _are_copies(old, by_words[words])):
            yield old, by_words[words]
        elif old.fault and name in earlier.files and name.rpartition("/")[2] in new.files:
            mended = by_name.get(_last_part(old))
            yield from [(old, mended)] if mended else []


def _are_copies(first: Text, second: Text) -> bool:
    """Of texts with the same words: one file in two folders, or one message in two mailboxes."""
    one, other = first.document, second.document
    is_message = one.author and one.author == other.author and len(one.text) > _LONGEST_BY_CHANCE
    return bool(is_message) or _last_part(first) == _last_part(second)


def _last_part(text: Text) -> str:
    return text.document.id.rpartition("/")[2]
