"""From mail files to documents: a message is a text, and its thread is its work."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.messages.mail import Mail
from whosehand.reading.messages.mailboxes import raw_messages, read_mail
from whosehand.reading.messages.threads import threads
from whosehand.reading.places import File
from whosehand.reading.problems import Unreadable

MAILBOX_NAME = re.compile(
    r"(?i)\..*|.*\.(mbox|sbd)|cur|new|e?-?mails?|maildir|mailbox(es)?|messages|takeout|all mail"
    r"|inbox|outbox|sent( ?_?(items|mail|messages))?|drafts|archives?|trash|deleted items"
    r"|junk|spam|posteingang|gesendet\w*( \w+)?|(éléments )?envoyés|enviados"
    r"|входящие|отправленные"
)
_RECEIVED = Finding(
    "skipped",
    "note",
    "Skipped, as received and not written by the author in whose folder they lie: {}.",
    "To make each sender an author, give the mailbox itself.",
)
_SEVERAL_SENDERS = Finding(
    "several_senders",
    "warning",
    "Mail from several addresses was taken for one author's, after its folder: {}.",
    "If they are different people, give the mailbox itself.",
)
_NO_TEXT = Finding("skipped", "note", "Skipped, as messages without text: {}.")
_NO_SENDER = Finding("skipped", "warning", "Skipped, as messages without a sender: {}.")
_REPEATED = Finding("skipped", "note", "Skipped, as second copies of messages: {}.")
_UNREADABLE = Finding("skipped", "warning", "Skipped, as messages that cannot be read: {}.")


class _Letter(NamedTuple):
    name: str
    mail: Mail
    folder: str | None
    """The author, if a folder or a pattern names one."""
    is_sure: bool
    """False where the folder may just be a mailbox's."""
    is_alone: bool
    """Whether it is a file of its own."""


class Post:
    """Gathers mail, since threads and a mailbox's owner show only when all of it has been read."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._letters: list[_Letter] = []

    def take(self, file: File, folder: str | None, is_given: bool) -> None:
        """`folder` is the author in whose folder the file lies, or who `is_given` for it."""
        collector, above = self._collector, file.path.parent
        if folder and not is_given and MAILBOX_NAME.fullmatch(folder):
            folder = None
        is_sure = is_given or above.name not in ("cur", "new") or above.parent.name != folder
        for name, data in raw_messages(file, collector):
            try:
                mail = read_mail(data, collector.request.encoding)
            except Unreadable:
                if name == file.name:
                    raise
                collector.remark(_UNREADABLE, name)
                continue
            self._letters.append(_Letter(name, mail, folder, is_sure, name == file.name))

    def deliver(self) -> None:
        collector, role = self._collector, self._collector.request.role
        owners = self._owners()
        works = threads([(letter.name, letter.mail) for letter in self._letters])
        seen = set()
        for (name, mail, folder, _, is_alone), work in zip(self._letters, works, strict=True):
            author = folder if folder in owners else mail.sender
            owner = owners.get(folder or "")
            is_asked = is_alone and role == "questioned"
            if not mail.body and not is_asked:
                collector.remark(_NO_TEXT, name)
            elif author is None and role == "known":
                collector.remark(_NO_SENDER, name)
            elif owner and mail.sender != owner and owner in mail.recipients and not is_asked:
                collector.remark(_RECEIVED, name)
            elif mail.id and (author, mail.id, mail.body) in seen and not is_asked:
                collector.remark(_REPEATED, name)
            else:
                seen.add((author, mail.id, mail.body))
                collector.add(name, mail.body, author, work, mail.encoding)

    def _owners(self) -> dict[str, str | None]:
        """For each folder that stands for an author, their own address if that can be told."""
        grouped = defaultdict(list)
        for letter in self._letters:
            if letter.folder:
                grouped[letter.folder].append(letter)
        owners = {}
        for folder, letters in grouped.items():
            mails = [letter.mail for letter in letters]
            owner = _owner(folder, mails)
            writers = {m.sender for m in mails if m.sender == owner or owner not in m.recipients}
            is_shared = len(writers - {None}) > 1
            if is_shared and not letters[0].is_sure:
                continue
            if is_shared and self._collector.request.role != "questioned":
                self._collector.remark(_SEVERAL_SENDERS, folder)
            owners[folder] = owner
        return owners


def _owner(folder: str, mails: list[Mail]) -> str | None:
    """The sender who bears the folder's name, or else the one who is party to most of its mail."""
    senders = {mail.sender: mail.sender_name for mail in mails if mail.sender}
    words = set(_words(folder))
    named = [a for a, name in senders.items() if words <= {*_words(a.split("@")[0]), *_words(name)}]
    eligible = set(named or senders)
    parties = Counter(a for m in mails for a in {m.sender, *m.recipients} if a in eligible)
    (owner, most), (_, second) = [*parties.most_common(2), (None, 0), (None, 0)][:2]
    return owner if most > second else None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())
