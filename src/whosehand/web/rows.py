"""From additions and their corrections to one list of named, labelled texts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from whosehand.corpus import Document
from whosehand.reading.spellings import Spellings
from whosehand.web.additions import Addition
from whosehand.web.meanings import Label
from whosehand.web.texts import Text


class Row(NamedTuple):
    """A text as the page shows it and the analysis gets it."""

    text: Text
    name: str
    author: str | None
    label: Label
    """As it was read."""

    def document(self) -> Document:
        work = self.label.work or self.name
        return replace(self.text.document, id=self.name, author=self.author, work=work)


def labelled_texts(addition: Addition) -> Iterator[tuple[Text, Label]]:
    labels = iter(addition.meaning.labels)
    return ((text, Label() if text.fault else next(labels)) for text in addition.texts)


def rows_of(additions: list[Addition]) -> list[Row]:
    """In an order, and under names, that do not depend on the order of adding."""
    placed = []
    for addition in additions:
        for text, label in labelled_texts(addition):
            name = text.document.id
            is_file = name in addition.files
            placed.append((name.partition("/")[0] if is_file else addition.name, text, label))
    placed.sort(key=lambda entry: entry[0])
    uses = Counter(text.document.id for _, text, _ in placed if not text.correction.is_removed)
    rows, names, spellings = [], set[str](), Spellings()
    for origin, text, label in placed:
        name, (author, is_removed, *_) = text.document.id, text.correction
        author = label.author if author is None else author
        if not is_removed:
            if uses[name] > 1 and not name.startswith(origin):
                name = f"{origin}/{name}"
            if name in names:
                name = next(n for i in count(2) if (n := f"{name} ({i})") not in names)
            names.add(name)
            author = author and spellings.of(author)
        rows.append(Row(text, name, author or None, label))
    return rows
