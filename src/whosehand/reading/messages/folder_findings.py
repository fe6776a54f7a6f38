"""What the user is told about whose mail a folder was taken to hold."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from whosehand.corpus import Finding
from whosehand.reading.messages.senders import Folder, Letter
from whosehand.reading.text import encodable
from whosehand.wording import counted, listed

_FULL_NAME = r"[^\d\s]+(?: [^\d\s]+)+"
_SEVERAL_SENDERS = Finding(
    "several_senders",
    "warning",
    "Mail from several addresses was taken for one author's, as it lies in the folder {}: {}.",
    "If they are different people, remove the others' mail.",
)
_OTHER_SENDERS = Finding(
    "other_senders",
    "warning",
    "Skipped, as other people's mail in the folder {}: {}.",
    "If an address is the author's too, move its mail to a subfolder named Sent.",
)
_NO_OWNER = Finding(
    "no_owner",
    "warning",
    "The folder {} holds mail by several people, and which is its author cannot be told: {}.",
    "Name it after its author's address, or keep only the mail that they sent.",
)
_GUESSED_OWNER = Finding(
    "guessed_owner",
    "warning",
    "The name of the folder {} does not show whose mail it is. Its author was taken to be {}.",
    "If that is wrong, name the folder after the right address.",
)


def no_owner(folder: Folder) -> Finding:
    return _about(_NO_OWNER, folder, folder.written)


def choices(folder: Folder) -> Iterator[Finding]:
    kept = [own for own in folder.written if own.mail.sender not in folder.strangers]
    if folder.strangers:
        skipped = [own for own in folder.written if own.mail.sender in folder.strangers]
        yield _about(_OTHER_SENDERS, folder, skipped)
    if len({own.mail.sender for own in kept}) > 1:
        yield _about(_SEVERAL_SENDERS, folder, kept)
    elif kept and not folder.resembles(kept[0].mail.sender or ""):
        names = folder.name, kept[0].mail.sender_name
        was_chosen = len(kept) < folder.size and folder.addresses
        is_doubtful = was_chosen or all(re.fullmatch(_FULL_NAME, name) for name in names)
        found = _about(_GUESSED_OWNER, folder, kept)
        yield found if is_doubtful else replace(found, severity="note")
    elif kept and folder.has_namesake(kept[0].mail.sender or ""):
        yield _about(_GUESSED_OWNER, folder, kept)


def _about(finding: Finding, folder: Folder, letters: list[Letter]) -> Finding:
    numbers = Counter(letter.mail.sender for letter in letters).most_common()
    senders = [f"{sender} ({counted(number, 'message')})" for sender, number in numbers]
    message = finding.message.format(folder.name, listed(senders, 5))
    return replace(finding, message=encodable(message))
