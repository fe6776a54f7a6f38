"""Plain searches, which say where to try a pattern and are many times as fast."""

from collections.abc import Iterable


def holds(text: str, cues: Iterable[str]) -> bool:
    # Looking for one character is faster again, and the first is often a rare one.
    return any(cue[0] in text and cue in text for cue in cues)


def places(text: str, cues: Iterable[str]) -> list[int]:
    found = []
    for cue in cues:
        at = -1
        while (at := text.find(cue, at + 1)) >= 0:
            found.append(at)
    return sorted(found)
