"""Plain searches, which say where to try a pattern and are many times as fast."""

from collections.abc import Iterable


def holds(text: str, cues: Iterable[str]) -> bool:
    # Looking for one character is faster again, and the first is often a rare one.
    for cue in cues:  # noqa: SIM110, as a generator would triple the cost for a sentence
        if cue[0] in text and cue in text:
            return True
    return False


def places(text: str, cues: Iterable[str]) -> list[int]:
    found = []
    for cue in cues:
        at = text.find(cue) if cue[0] in text else -1
        while at >= 0:
            found.append(at)
            at = text.find(cue, at + 1)
    return sorted(found)
