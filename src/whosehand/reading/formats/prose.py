"""The prose in a tree of elements. Every format goes through here, so that they agree."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

lazy from lxml import etree

Element = Any


class Kind(Enum):
    INLINE = auto()
    SKIP = auto()
    """Not the author's running text."""
    BLOCK = auto()
    """Starts and ends a line, if it holds any text."""
    PARAGRAPH = auto()
    """A word processor's paragraph: a line even when it is empty."""
    RUN_ON = auto()
    """A paragraph that the next one continues, such as a drop capital."""
    VERBATIM = auto()
    """A block that keeps its white space."""
    BREAK = auto()
    JOIN = auto()
    """A line end in the middle of a word."""


Rule = Callable[[Element, str], Kind | str]
"""From an element and its local name to its kind, or to the text that stands for it."""


class _Lines:
    def __init__(self) -> None:
        self.done: list[str] = []
        self.line: list[str] = []
        self.owes_space = False
        self.is_joining = False
        self.runs_on = False

    def write(self, text: str) -> None:
        if text:
            self.line.append(f" {text}" if self.owes_space and self.line else text)
            self.owes_space = self.is_joining = False

    def flow(self, text: str) -> None:
        """Write text in which a run of white space counts as one space."""
        text = re.sub(r"[ \t\r\n\f]+", " ", text)
        self.owes_space |= text.startswith(" ") and not self.is_joining
        self.write(text.strip(" "))
        self.owes_space |= text.endswith(" ") and not self.is_joining

    def end(self, always: bool = False) -> None:
        if self.line or always:
            self.done.append("".join(self.line))
        self.line, self.runs_on = [], False


def prose(root: Element, rule: Rule, is_mixed: bool = True) -> str:
    """A line for each paragraph, with no list markers, table rules or indentation added.

    Unless the tree `is_mixed`, all text comes from `rule`, and what lies between tags is layout.
    """
    lines = _Lines()
    opened: list[tuple[Kind | str, int]] = []
    verbatim = 0
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if event == "start":
            tag = element.tag
            kind = rule(element, tag.rpartition("}")[2]) if isinstance(tag, str) else Kind.SKIP
            text = _open(kind, element, lines)
            if text is None:
                walker.skip_subtree()
            verbatim += kind is Kind.VERBATIM
            opened.append((kind, len(lines.done)))
        else:
            kind, lines_before = opened.pop()
            verbatim -= kind is Kind.VERBATIM
            if kind in (Kind.BLOCK, Kind.PARAGRAPH, Kind.VERBATIM):
                lines.end(always=kind is Kind.PARAGRAPH and len(lines.done) == lines_before)
            lines.runs_on |= kind is Kind.RUN_ON
            text = element.tail if opened else None
        if text and is_mixed:
            (lines.write if verbatim else lines.flow)(text)
    lines.end()
    return tidy("\n".join(lines.done))


def _open(kind: Kind | str, element: Element, lines: _Lines) -> str | None:
    """Act on the start of an element. Return its text, or None if its contents do not count."""
    if isinstance(kind, str):
        lines.write(kind)
        return None
    if kind is Kind.SKIP:
        return None
    if kind is Kind.JOIN:
        lines.owes_space, lines.is_joining = False, True
    elif lines.runs_on and kind in (Kind.PARAGRAPH, Kind.RUN_ON):
        lines.runs_on = False
    elif kind is not Kind.INLINE:
        lines.end(always=kind is Kind.BREAK)
    text: str = element.text or ""
    return text.removeprefix("\n") if kind is Kind.VERBATIM else text


def tidy(text: str) -> str:
    """No soft hyphens, no blank lines around the text, and one line end after it."""
    text = text.replace("\xad", "").lstrip("\n").rstrip()
    return f"{text}\n" if text else ""
