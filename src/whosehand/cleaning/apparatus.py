"""What a platform or an edition strews among the words: tags, links, page marks, line numbers."""

import re
from collections.abc import Iterator
from itertools import pairwise

from whosehand.cleaning.cues import holds
from whosehand.cleaning.markup import TAG, URL, URL_ENDINGS
from whosehand.corpus import Omission

_EDITORS_MARK = re.compile(
    r"(?i)\[(?:[^\W\d]{0,6}\.? ?\d{1,4}[a-z]?|sic|citation needed"  # [12], [Pg 12], [fol. 3v]
    r"|(?:illustration|footnote|sidenote|image|cid)\b(?! (?-i:[a-z]{2}))[^\[\]]{0,500})\]"
)
# Each pattern is tried only on a text that holds one of its signs.
_RESIDUE = {
    ("(cid:",): r"\(cid:\d{1,5}\)",  # A PDF's glyph without a letter.
    ("_x00",): r"_x00[01][0-9A-F]_",  # A spreadsheet's control character.
    ("［＃",): r"※?［＃[^［］\n]{1,200}］",  # Aozora Bunko's notes.
    ("《",): r"《[ぁ-ヿ／″＼]{1,40}》|｜(?=[^｜《\n]{1,30}《)",  # Its readings, and their starts.
    (*"のはをに",): r"[（(](?<=[一-鿿々].)[ぁ-ゟー]{1,30}[）)]",  # A reading set above kanji.
}
_ENCODED_LINES = re.compile(r"(?m)(?:^[A-Za-z0-9+/]{60,76}\n){3,}+(?:[A-Za-z0-9+/]{0,76}={0,2}$)?")
_LINE_NUMBER = re.compile(r"\n[ \t]*(\d{1,5})(?=\s([^\S\n]*[^\W\d]*))")
_LEAST_NUMBERED, _LINES_PER_NUMBER, _SAMPLE = 5, 12, 50_000
_YEARS, _MOST_YEARS, _MOST_DAYS = range(1700, 2100), 30, 31


def apparatus(text: str) -> Iterator[Omission]:
    spans = list(_line_numbers(text)) if "\n" in text else []
    if "<" in text:
        spans += (tag.span() for tag in re.finditer(TAG, text))
    if "[" in text:
        spans += (mark.span() for mark in _EDITORS_MARK.finditer(text))
    for signs, pattern in _RESIDUE.items():
        if holds(text, signs):
            spans += (found.span() for found in re.finditer(pattern, text))
    if "+" in text and "/" in text:  # Base64. Ancient prose may have no spaces, but has no digits.
        spans += (at.span() for at in _ENCODED_LINES.finditer(text) if re.search(r"\d", at[0]))
    if holds(text, ("//", "www.")):
        links = [(at.start(), at[0].rstrip(URL_ENDINGS + ")]")) for at in re.finditer(URL, text)]
        spans += ((start, start + len(link)) for start, link in links)
    return (Omission(start, end, "markup") for start, end in spans)


def _line_numbers(text: str) -> Iterator[tuple[int, int]]:
    """Numbers that open line after line, or every fifth or tenth, and rise in even steps."""
    middle = max(len(text) - _SAMPLE, 0) // 2
    if middle and not _LINE_NUMBER.search(text, middle, middle + _SAMPLE):
        return
    found = list(_LINE_NUMBER.finditer(f"\n{text}"))
    if len(found) < max(_LEAST_NUMBERED, text.count("\n") / _LINES_PER_NUMBER):
        return
    steps = [int(two[1]) - int(one[1]) for one, two in pairwise(found)]
    are_years = all(int(number[1]) in _YEARS for number in found) and len(found) < _MOST_YEARS
    if 2 * max(map(steps.count, (1, 5, 10))) > len(steps) and not (are_years or _are_days(found)):
        yield from ((number.start(1) - 1, number.end(1) - 1) for number in found)


def _are_days(found: list[re.Match[str]]) -> bool:
    """In any language, a diary's days are followed by the same word until the month changes."""
    months = [number[2].strip() for number in found]
    repeats = sum(one == two != "" for one, two in pairwise(months))
    return all(int(number[1]) <= _MOST_DAYS for number in found) and 2 * repeats >= len(found)
