"""The "On Monday, Ana wrote:" of a mail program, and how it differs from a writer's own."""

import re

from whosehand.cleaning.mail_phrases import PERSONS, WROTE

ADDRESS = re.compile(r"\w@\w")
_LOOSE_DATE = re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}|\d{4}|\d/\d\d?")
_LOOSE_TIME = re.compile(r"\d[:.：h]\d\d")
_COLON_AT_END = re.compile(r"[:：][ \u200e\u200f\u202c]*$")

# Few texts need the patterns below, so they are compiled when first used.
_VERB = rf"(?i)(?:{WROTE})[^\s:]*"
_DAY = r"(?<![\d:.])\d\d?(?![\d:])"
_DATE = (
    rf"(?:\d{{1,4}}[./-] ?\d\d?[./-] ?\d{{1,4}}|\d\d?/\d\d?"
    rf"|{_DAY}(?:\D{{1,6}}{_DAY})?\D{{1,20}}\d{{4}}|\d{{4}}\D{{1,12}}{_DAY}(?:\D{{1,3}}{_DAY})?)"
)
_TIME = r"(?<!\d)\d\d?(?:[:.：]| ?h ?)\d\d(?::\d\d)?(?!\d)(?:\s?[ap]\.?\s?m\b)?"
_STAMP = rf"{_DATE}\D{{1,20}}{_TIME}|{_TIME}\D{{1,20}}{_DATE}|{_DAY} {_TIME}\D{{1,6}}\d{{4}}"
"""A day and a time side by side. A year with a price, or with chapter and verse, is none."""
_MAILBOX = r"<[^<>]*>|(?<!\S)\S+@\S+"
_PERSON = rf"(?<!\w)(?:{PERSONS})(?!\w)"
_MOST_WORDS = 3
"""In lower case, such as a weekday, "heeft" or "van der"; twice as many with time and address."""
_LONGEST_NAME = 4


def is_dated(line: str) -> bool:
    """Enough where something else shows the line to be a mail program's."""
    rest, dates = _LOOSE_DATE.subn("", line)
    return bool(dates and _LOOSE_TIME.search(rest))


def introduction_start(lines: list[str], last: int) -> int:
    """A long "On Monday, Ana <address> wrote:" is wrapped, with the date on its first line."""
    above = lines[last - 1] if last else ""
    is_wrapped = len(above) < 100 and is_dated(above) and not is_dated(lines[last])
    return last - 1 if is_wrapped and re.search(_STAMP, above) else last


def introduces_marked(line: str) -> bool:
    """Above marked lines, "Ana wrote:" is enough. A sentence that leads to a quotation is not."""
    if not _COLON_AT_END.search(line):
        return False
    if ADDRESS.search(line) or (is_dated(line) and re.search(_STAMP, line)):
        return not re.search(_PERSON, re.sub(_MAILBOX, " ", line))
    rest, verbs = re.subn(_VERB, " ", line)
    most = _LONGEST_NAME + _MOST_WORDS * bool(re.search(_DATE, rest))
    return bool(verbs) and len(re.findall(r"[^\W\d]{2,}", rest)) <= most and _is_formula(rest, most)


def introduces_unmarked(lines: list[str], number: int) -> bool:
    """Two of a time, an address and a "wrote", with little else but a name."""
    if not _COLON_AT_END.search(lines[number]):
        return False
    line = " ".join(lines[introduction_start(lines, number) : number + 1])
    has_address = bool(ADDRESS.search(line))
    if not has_address and not is_dated(line):
        return False
    rest, stamps = re.subn(_STAMP, " ", re.sub(_MAILBOX, " ", line))
    rest, verbs = re.subn(_VERB, " ", rest)
    if has_address and stamps:
        return _is_formula(rest, 2 * _MOST_WORDS)
    is_named = has_address or not re.search(r"\bthe\b", rest)
    return bool(verbs and (has_address or stamps) and is_named) and _is_formula(rest, _MOST_WORDS)


def _is_formula(rest: str, most: int) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", rest)
    return sum(word.islower() for word in words) <= most and not re.search(_PERSON, rest)
