"""A text in a case: what was read, and what the user has corrected."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from whosehand.corpus import Document, Finding

_keys = count(1)


def new_key() -> str:
    """No key is used twice, so a click on something that has gone reaches nothing else."""
    return str(next(_keys))


class Correction(NamedTuple):
    author: str | None = None
    """None leaves the author as it was read, and "" takes it away."""
    is_removed: bool = False
    former_names: tuple[str, ...] = ()
    """Those that its author had before being renamed or merged."""
    twin: str = ""
    """The key of the earlier text that it repeats, if it is removed only for that."""


@dataclass(eq=False, slots=True)
class Text:
    document: Document
    fault: Finding | None = None
    """Why it cannot be used. A bad file is a text with a fault and no words."""
    key: str = field(default_factory=new_key)
    correction: Correction = field(default_factory=Correction)

    @property
    def is_used(self) -> bool:
        return not (self.fault or self.correction.is_removed)

    @property
    def is_bad(self) -> bool:
        return bool(self.fault) and not self.correction.is_removed

    @classmethod
    def failed(cls, name: str, fault: Finding) -> Text:
        return cls(Document(name, "", None, name), fault)

    @classmethod
    def of(cls, document: Document) -> Text:
        if document.text and not document.text.isspace():
            return cls(document)
        remedy = "If it is a scan, run text recognition (OCR) on it. If not, find a whole copy."
        if re.search(r"#\d+$", document.id):  # a row of a table, or a message
            remedy = "Fill it in, and add the file again."
        message = f"{document.id} is empty."
        return cls(document, Finding("unreadable", "error", message, remedy, (document.id,)))


def inherit(new: Sequence[Text], old: Sequence[Text], is_same_file: bool = False) -> None:
    """Give each new text the identity and corrections of the old one that it stands for.

    A column option changes ids, and an encoding changes words, so either may be what stays.
    """
    marks: list[Callable[[Document], Hashable]] = [
        lambda document: (document.id, document.text),
        lambda document: document.text,
        lambda document: document.id,
    ]
    # A bad file's removal is no verdict on its mended copy.
    heirs, left = ([text for text in texts if not text.fault] for texts in (new, old))
    if is_same_file and len(heirs) == len(left):
        marks.append(lambda _: None)  # The rows that remain are in the same order.
    for mark in marks:
        pairs = dict(_paired(heirs, left, mark))
        for heir, text in pairs.items():
            heir.key, heir.correction = text.key, text.correction
        taken = set(pairs.values())
        heirs, left = [t for t in heirs if t not in pairs], [t for t in left if t not in taken]
    faults = {text.fault: text for text in old if text.fault}
    for heir in new:
        if heir.fault and (same := faults.pop(heir.fault, None)):
            heir.key, heir.correction = same.key, same.correction


def _paired(
    new: list[Text], old: list[Text], mark: Callable[[Document], Hashable]
) -> Iterator[tuple[Text, Text]]:
    waiting: dict[Hashable, deque[Text]] = defaultdict(deque)
    for text in old:
        waiting[mark(text.document)].append(text)
    for text in new:
        if alike := waiting.get(mark(text.document)):
            yield text, alike.popleft()
