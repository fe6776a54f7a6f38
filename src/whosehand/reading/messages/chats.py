"""From a chat's messages to documents. Each speaker is an author."""

import re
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
_PART_OF_A_NAME = Finding(
    "guessed_owner",
    "warning",
    "Only one speaker was read, whose name holds the folder's but is longer: {}.",
    "If that is somebody else, name the folder exactly as the right speaker is named.",
)
_NO_OWNER = Finding(
    "chat",
    "warning",
    "Each speaker became an author, since the folder is not named after just one of them: {}.",
    "To read one side only, name the folder exactly as that speaker is named.",
)
_SPEAKERS = Finding("chat", "note", "Read as a chat, with each speaker apart: {}.")


_RELATION = re.compile(
    r"mum|mom|m[au]mm?[ay]|mother|dad|daddy|papa|father|wife|husband|hubby|sis|sister|bro|brother"
    r"|daughter|aunt(ie|y)?|uncle|cousin|gran(ny|dma|dad|dpa)?|(boy|girl)?friend|[bg]f|partner"
    r"|boss|assistant|secretary|mutter|vater|schwester|bruder|freund(in)?|maman|mère|père|femme"
    r"|sœur|frère|mamá|papá|madre|padre|espos[ao]|herman[ao]|novi[ao]|mãe|moglie|marito"
    r"|мама|папа|жена|муж|сестра|брат"
)
"""People save a contact as "Sara mum", and that is not Sara."""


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
    if folder and owner and len(speakers) > 1:
        is_exact = _words(owner) == _words(folder)
        collector.remark(_OTHERS_SKIPPED if is_exact else _PART_OF_A_NAME, f"{name} ({owner})")
    else:
        collector.remark(_NO_OWNER if folder and not (owner or is_asked) else _SPEAKERS, name)
    for (speaker, day), texts in lines.items():
        if owner in (None, speaker):
            title = f"{name}: {speaker}, {day}" if day else f"{name}: {speaker}"
            collector.add(title, "\n".join(texts), folder if owner else speaker, day, encoding)


def _owner(folder: str, speakers: list[str]) -> str | None:
    words = _words(folder)
    possible = [own for own in speakers if not any(map(_RELATION.fullmatch, _words(own) - words))]
    exact = [speaker for speaker in speakers if words == _words(speaker)]
    named = exact or [speaker for speaker in possible if words <= _words(speaker)]
    named = named or (possible if len(speakers) == 1 else [])
    return named[0] if len(named) == 1 else None


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+(?:['’]\w+)?", name.casefold()))
