"""Other people's messages within a text: quoted lines, and what is answered or forwarded below."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, count
from operator import add

from whosehand.cleaning.cues import holds
from whosehand.cleaning.introductions import (
    ADDRESS,
    introduces_marked,
    introduces_unmarked,
    introduction_start,
    is_dated,
)
from whosehand.cleaning.mail_phrases import FORWARDING, FROM, OTHER_HEADERS, SEPARATORS
from whosehand.corpus import Omission

RULE = "_" * 32
"""What Outlook draws above the message that it answers or forwards."""
LONGEST_THREAD = 100_000
"""If more than this follows a message's headers, they stand in a book."""

_LEAST_MARKS = 3

_PADDING = r"[ \t*\u200e\u200f\u202a-\u202e]*"
_WORD = r"[\w\u0900-\u0eff-]{1,30}"  # \w lacks the vowel signs of South and Southeast Asia.
_HEADER = re.compile(
    rf"(?i){_PADDING}(?:(?P<from>{FROM})|(?P<other>{OTHER_HEADERS})|{_WORD}(?: {_WORD}){{0,2}})"
    r"[ \xa0*]{0,2}[:：](?P<value>.*)"
)
_SEPARATOR = re.compile(
    rf"(?i)\s*(?:-{{2,}} ?(?:{SEPARATORS})(?: ?[-_=*—]+)?|(?:{FORWARDING}) ?[:：])\s*"
)
_INLINE_SEPARATOR = re.compile(rf"---(?<!----)-{{0,80}} ?(?i:{SEPARATORS}) ?---")
_IS_RULE = re.compile(r"\s*[-_=—]{5,}(?:[^-_=]{1,60}[-_=—]{3,})?\s*")
_MEMO = re.compile(r"(?i)\W*(?:(?:inter-?office|internal|confidential)\W+)?m[eé]mo(?:randum)?\W*")
_MEMO_LINES = 6
_QUOTED = re.compile(r"[ \t\u200e\u200f]*[>＞]")
_NO_MARK = re.compile(r"\s*>(?:From |[_.]*<|[_.]>|[:;=][-()\[\]DOP3]|= ?\d|\d+ ?%)")
"""What an mbox makes of "From", a face such as >_<, and "more than"."""
_OTHERWISE_QUOTED = re.compile(r"[ \t]*(?:[A-Z]{2,3}>+(?: |$)|(?P<bar>\|)(?: [^|]*)?$)")
_GROUPWISE = re.compile(r"\s*>>> ?\S.*>>>\s*")
_FORUM_TAG = re.compile(r"(?i)\[(/?)quote\b[^\[\]\n]{0,200}\]|<(/?)blockquote\b[^<>]{0,200}>")


def replies(text: str) -> Iterator[Omission]:
    """They may overlap, and come in no order."""
    if holds(text, ("[/", "</")):
        yield from _forum_quotations(text)
    if not holds(text, (":", ">", "--", "：", "＞")):
        return
    lines = text.split("\n")
    # A table's cell may have lost its line ends.
    for separator in _INLINE_SEPARATOR.finditer(text):
        start, end = separator.span()
        is_within_line = text[end : end + 100].split("\n")[0].strip("- ")
        line = text[text.rfind("\n", max(start - 200, 0), start) + 1 : start + 1]
        if is_within_line and len(text) - start <= LONGEST_THREAD and not _QUOTED.match(line):
            yield Omission(start, len(text), "quoted")
            break
    starts = list(map(add, accumulate(map(len, lines), initial=0), count()))
    quoted = _quoted_lines(text, lines)
    for first, last, reason in (*_quotations(lines, quoted), *_messages(lines, quoted, starts)):
        yield Omission(starts[first], min(starts[last], len(text)), reason)


def opening_headers(text: str) -> tuple[str, str] | None:
    """The block of headers that a text opens with, and its sender."""
    found = _headers(lines := text[:2000].lstrip().split("\n"), 0)
    return ("\n".join(lines[: found[0]]), found[1]) if found else None


def _forum_quotations(text: str) -> Iterator[Omission]:
    opened = []
    for tag in _FORUM_TAG.finditer(text):
        if not (tag[1] or tag[2]):
            opened.append(tag.start())
        elif opened:
            yield Omission(opened.pop(), tag.end(), "quoted")


def _quoted_lines(text: str, lines: list[str]) -> set[int]:
    # A table's cell may have lost its line ends. Only further marks show that a quotation goes on.
    is_cell = "\n" not in text.strip() and text.count(" >") < _LEAST_MARKS
    if not holds(text, ">＞|") or is_cell:
        return set()
    quoted = {n for n, line in enumerate(lines) if _QUOTED.match(line) and not _is_groupwise(line)}
    # Some editions write >>speech<< or ＞speech＜.
    if 2 * (text.count("<<") + text.count("＜")) >= len(quoted):
        quoted = {n for n in quoted if lines[n].lstrip().startswith(("> ", "＞ "))}
    quoted -= {n for n in quoted if not {n - 1, n + 1} & quoted and _is_no_mark(lines, n)}
    quoted.update(_otherwise_quoted(lines))
    # Wrapping a quotation again leaves the last words of its long lines without a mark.
    return quoted | {
        n + 1
        for n in quoted
        if n + 2 in quoted
        and len(lines[n]) > 60 > 3 * len(lines[n + 1])
        and lines[n].rstrip()[-1] not in ".?!:"
    }


def _is_no_mark(lines: list[str], number: int) -> bool:
    """An editor's <supplement> may close at the start of a line."""
    above = "\n".join(line[-200:] for line in lines[max(number - 3, 0) : number])
    is_open = "<" in above and re.search(r"<(?:[^\W\d]|\n)[^<>@]*(?<![:\n])\Z", above)
    return bool(is_open or _NO_MARK.match(lines[number]))


def _otherwise_quoted(lines: list[str]) -> Iterator[int]:
    """Behind initials, as in "AL> "; or behind a bar, once a "wrote:" has said what that means."""
    is_introduced = False
    for number, line in enumerate(lines):
        if (mark := _OTHERWISE_QUOTED.match(line)) is None:
            continue
        if mark["bar"] and not is_introduced:
            above = lines[max(number - 2, 0) : number]
            is_introduced = any(introduces_marked(line[-300:]) for line in above)
        if is_introduced or not mark["bar"]:
            yield number


def _is_groupwise(line: str) -> bool:
    """GroupWise puts the sender and the time between ">>>", and does not mark what follows."""
    return len(line) < 300 and bool(_GROUPWISE.fullmatch(line)) and is_dated(line)


def _quotations(lines: list[str], quoted: set[int]) -> Iterator[tuple[int, int, str]]:
    """Each run of quoted lines, with the "On Monday, Ana wrote:" above it."""
    for first in quoted - {number + 1 for number in quoted}:
        last = first
        while last in quoted:
            last += 1
        above = _first_filled(lines, range(first - 1, -1, -1)) or 0
        line = lines[above] if len(lines[above]) < 300 else ""
        if above not in quoted and introduces_marked(line):
            first = introduction_start(lines, above)
        yield first, last, "quoted"


def _first_filled(lines: list[str], numbers: Iterable[int]) -> int | None:
    return next((number for number in numbers if lines[number].strip()), None)


def _messages(
    lines: list[str], quoted: set[int], starts: list[int]
) -> Iterator[tuple[int, int, str]]:
    """An earlier message without marks runs from its headers to the end.

    If the text itself opens with headers, its writer is known, and their other messages stay.
    """
    writer, foreign_since, done = None, None, 0
    for number in [
        n for n, line in enumerate(lines) if ":" in line or "：" in line or "--" in line[:9]
    ]:
        line = lines[number]
        if number < done or number in quoted or len(line) > 300:
            continue
        sender = None
        if found := _headers(lines, number):
            done, sender = found
            above = _first_filled(lines, range(number - 1, -1, -1))
            if above is None or (number < _MEMO_LINES and _MEMO.fullmatch("".join(lines[:number]))):
                writer, number = sender, number if above is None else 0
            elif _IS_RULE.fullmatch(lines[above]):
                number = above
        elif found_at := _notes_headers(lines, number):
            number, done = found_at
        elif _is_groupwise(line):
            done = number + 1
        elif _SEPARATOR.fullmatch(line) or introduces_unmarked(lines, number):
            done, number = number + 1, introduction_start(lines, number)
        else:
            continue
        yield number, done, "headers" if sender and sender == writer else "quoted"
        following = _first_filled(lines, range(done, len(lines)))
        if sender and sender == writer and not _IS_RULE.fullmatch(lines[number]):
            if foreign_since is not None:
                yield foreign_since, number, "quoted"
            foreign_since = None
        elif following in quoted or (not sender and following and _headers(lines, following)):
            continue
        elif foreign_since is None:
            foreign_since = number if starts[-1] - starts[done] <= LONGEST_THREAD else None
    if foreign_since is not None:
        yield foreign_since, len(lines), "quoted"


def _notes_headers(lines: list[str], number: int) -> tuple[int, int] | None:
    """Lotus Notes gives the sender and the time without labels, and then To, cc and Subject."""
    below = (_HEADER.fullmatch(line[:300]) for line in lines[number : number + 8] if line.strip())
    first = next(below)
    if not (first and first["other"]) or sum(bool(h and h["other"]) for h in below) < 2:
        return None
    above = [n for n in range(max(number - 6, 0), number) if lines[n].strip()][-2:]
    stamp = next((n for n in above if len(lines[n]) < 120 and is_dated(lines[n])), None)
    if stamp is None:
        return None
    has_name_above = stamp > 0 and lines[stamp].lstrip()[0].isdigit()
    return stamp - has_name_above, number + 1


def _headers(lines: list[str], first: int) -> tuple[int, str] | None:
    """The line after a block of From, To, Subject and the like, and the sender."""
    if ":" not in lines[first][:30] and "：" not in lines[first][:30]:
        return None
    sender, known, others, last = None, 0, 0, first
    for number in range(first, min(first + 30, len(lines))):
        header = _HEADER.fullmatch(lines[number]) if len(lines[number]) < 2000 else None
        is_named = header and (header["from"] or header["other"])
        is_adjacent = number == last and number > first
        if header and (is_named or is_adjacent):
            if header["from"] and sender is not None:
                break
            sender = header["value"].strip() if header["from"] else sender
            known, others = known + bool(header["other"]), others + (not is_named)
            last = number + 1
        elif number == first or number > last + 1:
            break
    # In a language that is not listed, an address and the time of sending give the block away.
    if sender is None or (known < 2 and not (known + others >= 2 and ADDRESS.search(sender))):
        return None
    return last, sender
