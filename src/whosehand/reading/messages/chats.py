"""From a chat's messages to documents. Each speaker is an author."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.problems import Unreadable

_OTHERS_SKIPPED = Finding(
    "skipped",
    "note",
    "Only the speaker after whom the folder is named was read in {}.",
    "To make each speaker an author, give the chat itself.",
)
_SPEAKERS = Finding("chat", "note", "Read as a chat, with each speaker apart: {}.")


class Said(NamedTuple):
    speaker: str
    day: str
    text: str


def add_chat(
    name: str, said: Sequence[Said], folder: str | None, encoding: str | None, collector: Collector
) -> None:
    """A known speaker has a document for each day, and a questioned one has one in all.

    `folder` is the author in whose folder the chat lies.
    """
    is_asked = collector.request.role == "questioned"
    lines = defaultdict(list)
    for speaker, day, text in said:
        if text.strip():
            lines[speaker, "" if is_asked else day].append(text.strip())
    if not lines:
        raise Unreadable("is a chat without a written message", "Export it again, or leave it out.")
    speakers = list(dict.fromkeys(speaker for speaker, _ in lines))
    owner = _owner(folder, speakers) if folder and not is_asked else None
    collector.remark(_OTHERS_SKIPPED if owner and len(speakers) > 1 else _SPEAKERS, name)
    for (speaker, day), texts in lines.items():
        if owner in (None, speaker):
            title = f"{name}: {speaker}, {day}" if day else f"{name}: {speaker}"
            collector.add(title, "\n".join(texts), folder if owner else speaker, day, encoding)


def _owner(folder: str, speakers: list[str]) -> str | None:
    words = set(folder.casefold().replace("_", " ").split())
    named = [speaker for speaker in speakers if words <= set(speaker.casefold().split())]
    return (named or speakers)[0] if len(named or speakers) == 1 else None
