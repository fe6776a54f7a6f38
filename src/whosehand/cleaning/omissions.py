"""Leaving stretches out of one text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from whosehand.cleaning.apparatus import apparatus
from whosehand.cleaning.chat_logs import is_chat_log
from whosehand.cleaning.cues import holds
from whosehand.cleaning.markup import BREAKING_TAG
from whosehand.cleaning.notices import licences, notices
from whosehand.cleaning.recipients import recipients
from whosehand.cleaning.replies import LONGEST_THREAD, opening_headers, replies
from whosehand.cleaning.stretches import SENTENCE_ENDS
from whosehand.corpus import Omission

_SENTENCE_END = re.compile(rf"[{SENTENCE_ENDS}]+[\"'”’»)」』]*")
_LAST_SENTENCE_END = re.compile(rf"(?s).*{_SENTENCE_END.pattern}")
_CHANCE = 6
_VISIBLE = re.compile(r"\S")
_LETTER = re.compile(r"[^\W\d_]")


def marked(text: str) -> list[Omission]:
    """What shows by its own form that the writer did not write it."""
    if is_chat_log(text):
        return [Omission(0, len(text), "chat")]
    found = [*_of_messages(text), *licences(text), *apparatus(text), *recipients(text)]
    return disjoint(text, found)


def _of_messages(text: str) -> list[Omission]:
    """A book has no addresses or quoting marks, and only its end could be a message's."""
    is_book = len(text) > LONGEST_THREAD and not (
        holds(text, ("@", "> ", "＞", "[/")) or opening_headers(text)
    )
    start = text.rfind("\n", 0, len(text) - LONGEST_THREAD) + 1 if is_book else 0
    found = [*replies(end := text[start:]), *notices(end)]
    return [replace(o, start=o.start + start, end=o.end + start) for o in found]


def disjoint(text: str, omissions: Iterable[Omission]) -> list[Omission]:
    """In order. Overlaps go to the earlier one, and neighbours of a kind become one."""
    kept: list[Omission] = []
    for omission in sorted(omissions, key=lambda o: (o.start, -o.end)):
        last = kept[-1] if kept else Omission(0, 0, "")
        if omission.end <= last.end:
            continue
        is_next = not _kept(omission).search(text, last.end, omission.start)
        is_scrap = omission.start < last.end and omission.end - last.end < last.end - omission.start
        is_alike = (last.reason, last.source) == (omission.reason, omission.source)
        if is_scrap or (is_next and is_alike):
            kept[-1] = replace(last, end=omission.end)
        else:
            kept.append(replace(omission, start=max(omission.start, last.end)))
    return kept


def widened(text: str, start: int, end: int, slack: int) -> tuple[int, int]:
    """A passage may reach `slack` characters further each way: likeliest to a sentence's end.

    It may also reach a few letters too far, which two texts had in common by chance.
    """
    low, high = max(start - slack - _CHANCE, 0), min(end + slack + _CHANCE, len(text))
    if before := _LAST_SENTENCE_END.match(text, low, start + _CHANCE):
        start = before.end()
    else:
        start = low and _nearest_space(text, start - slack // 2)
    if after := _SENTENCE_END.search(text, end - _CHANCE, high):
        return start, after.end()
    return start, high if high == len(text) else _nearest_space(text, end + slack // 2)


def _nearest_space(text: str, at: int) -> int:
    spaces = (n for n in range(at - _CHANCE, at + _CHANCE) if text[n : n + 1].isspace())
    return min(spaces, key=lambda n: abs(n - at), default=at)


def blanked(text: str, omissions: Sequence[Omission]) -> str:
    """With white space in place of the omissions, so that the rest keeps its places."""
    pieces, done = [], 0
    for omission in omissions:
        gap = "" if omission.reason == "markup" else "\n"
        pieces += [text[done : omission.start], gap.ljust(omission.end - omission.start)]
        done = omission.end
    return "".join([*pieces, text[done:]]) if pieces else text


def without(text: str, omissions: Sequence[Omission]) -> str:
    """What is left, joined so that no odd spacing shows where something stood."""
    if not omissions:
        return text
    starts, ends = [0, *(o.end for o in omissions)], [*(o.start for o in omissions), len(text)]
    kept: list[str] = []
    done = 0
    for start, end, neighbour in zip(starts, ends, [omissions[0], *omissions], strict=True):
        if _kept(neighbour).search(piece := text[start:end]):
            kept += [_joint(text[done : end - len(piece.lstrip())], neighbour), piece.strip()]
            done = start + len(piece.rstrip())
    return "".join(kept[1:])


def _kept(neighbour: Omission) -> re.Pattern[str]:
    """What makes a piece worth keeping. Beside a passage, stray marks and numbers are its own."""
    return _VISIBLE if neighbour.reason == "markup" else _LETTER


def _joint(gap: str, omission: Omission) -> str:
    if breaks := max(gap[:2].count("\n"), gap[-2:].count("\n")):
        return "\n" * breaks
    if omission.reason != "markup" or re.search(BREAKING_TAG, gap):
        return " "
    return "" if gap == gap.strip() else " "


def copied_from(omissions: Iterable[Omission]) -> Counter[str]:
    """The characters that each known text gave."""
    copied = Counter[str]()
    for omission in omissions:
        if omission.source:
            copied[omission.source] += omission.end - omission.start
    return copied
