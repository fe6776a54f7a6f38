"""Recognising a chat log of any app, so that it is not taken for one person's prose."""

import re
from collections import Counter
from itertools import pairwise

_SAMPLE = 100_000
_TIME = re.compile(r"\d\d?:\d\d")
_MINUTES = re.compile(r":\d\d")
_STAMP = r"[^\n]{0,40}?\d\d?:\d\d(?::\d\d)?(?:[.,+Z]\d*)*(?:\s?(?i:[ap]\.? ?m\b\.?))?[\d\W_]*?"
_NAME = r"([^\W\d_][^\n:<>\t]{0,30}?)"
_SPOKEN = re.compile(
    rf"\W{{0,2}}{_NAME}[ ,]*[(\[][^\n()\[\]]{{0,30}}\d:\d\d[^\n()\[\]]{{0,12}}[)\]]:? \S"
    rf"|{_STAMP}{_NAME}(?:[:>]\s|\t|：)"
)
"""As in "Ana (9:00): text", "[09:00] <ana> text" and "9:00 Ana: text"."""
_TURN = re.compile(rf"{_NAME}: ")
_NICK = re.compile(r"<[ @+]?([^\W\d][\w|^-]{1,20})> [^<]*$")
_HEADING = 70
"""Characters in a line that holds only a speaker and a time."""
_MESSAGE = 600
"""The mean length past which what stands under such lines is a diary's entries."""
_LEAST, _FEW = 4, 6
_SOON = 30
"""Minutes within which a message is an answer."""
_VERSE = r"\W*(?:\d ?)?[^\W\d]+\.? [1-9]\d*:\d+(?:[-–,] ?\d+)*(?: \(\w+\))?\W*"
_PART_OF_DAY = (
    r"(?i)morning|noon|midday|afternoon|evening|night|later|breakfast|lunch|dinner|supper|bed(time)?"
    r"|(morgen|(vor|nach)?mittag|abend|nacht)s?|matin|midi|après.midi|soir|nuit|mañana|tarde|noche"
    r"|manhã|noite|mattina|pomeriggio|sera|утро|день|вечер|ночь"
)


def is_chat_log(text: str) -> bool:
    """Whether a few names keep coming back, each with a time or in angle brackets."""
    sample = text[:_SAMPLE]
    has_times = ":" in sample and len(_MINUTES.findall(sample)) >= _LEAST
    if not has_times and ("<" not in sample or sample.count("\n<") < _LEAST):
        return False
    lines = [line for line in map(str.strip, sample.split("\n")) if line]
    timed = [number for number, line in enumerate(lines) if _TIME.search(line, 0, _HEADING)]
    nicks = [found[1] for line in lines if line[0] == "<" and (found := _NICK.match(line))]
    if "</" not in sample and _take_turns(nicks, len(lines) / 2):
        return True
    # An essay or a story may hold a few lines of chat.
    if not timed or 2 * sum(map(len, lines[timed[0] : timed[-1] + 2])) < sum(map(len, lines)):
        return False
    spoken = {n: found[1] or found[2] for n in timed if (found := _SPOKEN.match(lines[n][:150]))}
    is_spoken = len(spoken) >= max(len(timed) / 2, len(lines) / 20, _LEAST)
    if is_spoken and _recur(list(spoken.values())):
        return _is_clocked(lines, spoken)
    headings = [number for number in timed if len(lines[number]) <= _HEADING]
    least = max(len(headings) / 2, len(sample) / _MESSAGE, len(lines) / 10)
    # The name may stand on the line of the time, above it or below it.
    named = ({n: _letters(lines[(n + by) % len(lines)]) for n in headings} for by in (0, 1, -1))
    return any(
        _take_turns([*names.values()], least) and _is_clocked(lines, names) for names in named
    )


def _is_clocked(lines: list[str], names: dict[int, str]) -> bool:
    """Whether a machine timed these lines: answers come soon, or else at any odd minute.

    A diarist's times are round and far apart, and "John 1:11" is no time at all.
    """
    if 2 * sum(bool(re.fullmatch(_PART_OF_DAY, n.strip())) for n in names.values()) > len(names):
        return False
    stamps = [(name, *_day_and_minute(lines[number])) for number, name in names.items()]
    are_soon = [
        day == next_day and 0 <= next_minute - minute <= _SOON
        for (name, day, minute), (next_name, next_day, next_minute) in pairwise(stamps)
        if name != next_name
    ]
    if 3 * sum(are_soon) >= len(are_soon):
        return True
    verses = sum(bool(re.fullmatch(_VERSE, lines[number][:_HEADING])) for number in names)
    odd = sum(minute % 5 > 0 for _, _, minute in stamps)
    return 2 * verses < len(names) <= 3 * odd


def _day_and_minute(line: str) -> tuple[list[str], int]:
    time = next(_TIME.finditer(line))
    hour, minute = map(int, time[0].split(":"))
    return re.findall(r"\d+", line[: time.start()]), 60 * hour + minute


def is_dialogue(text: str) -> bool:
    """Whether nearly every line is "Name: words". Plays print their many names in capitals."""
    if ":" not in text or text.count(": ", 0, _SAMPLE) < 2 * _LEAST:
        return False
    lines = [line for line in text[:_SAMPLE].split("\n") if line.strip()]
    names = [found[1] for line in lines if (found := _TURN.match(line))]
    are_few = len(set(names)) <= _FEW and not any(name == name.upper() for name in names)
    return are_few and _take_turns(names, max(0.8 * len(lines), 2 * _LEAST))


def _letters(line: str) -> str:
    words = re.findall(r"[^\W\d_]+", line) if len(line) <= _HEADING else []
    return " ".join(word for word in words if word.lower() not in ("am", "pm"))


def _recur(names: list[str]) -> bool:
    counts = Counter(names)
    return len(counts) > 1 and 2 * sum(n for n in counts.values() if n > 1) >= len(names)


def _take_turns(names: list[str], least: float) -> bool:
    """Speakers alternate, where the months of a diary or of a newspaper follow one another."""
    counts = Counter(filter(None, names))
    turns = [name for name in names if counts[name] > 1]
    changes = sum(map(str.__ne__, turns, turns[1:], strict=False))
    return len(turns) >= max(least, _LEAST) and changes >= max(len(set(turns)), 2)
