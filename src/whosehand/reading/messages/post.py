"""From mail files to documents: a message is a text, and its thread is its work."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.labels import Placed
from whosehand.reading.messages.folder_findings import choices, no_owner
from whosehand.reading.messages.mail import Mail, parse_mail
from whosehand.reading.messages.mailboxes import INBOX, MAILBOX_NAME, SENT, raw_messages
from whosehand.reading.messages.outlook import parse_outlook
from whosehand.reading.messages.owners import identities, mailbox_title, own_addresses
from whosehand.reading.messages.senders import Folder, Letter
from whosehand.reading.messages.threads import threads
from whosehand.reading.places import File
from whosehand.reading.problems import OLD_OFFICE, Unreadable, parsing
from whosehand.reading.text import DAMAGED_UTF8

_INBOX_NAME = re.compile(rf"(?i)({INBOX})(\.mbo?x)?")
_SENT_NAME = re.compile(rf"(?i)(.*[_.-])?({SENT})(\.mbo?x)?")
_MAILDIR = ("cur", "new")
_RECEIVED = Finding(
    "skipped",
    "note",
    "Skipped, as received and not written by the author in whose folder they lie: {}.",
    "To make each sender an author, give the mailbox or the messages themselves.",
)
_ONLY_RECEIVED = Finding(
    "only_received",
    "warning",
    "All the mail in these folders was received, and none of it counts as their author's: {}.",
    "Add the mail that they sent. If they did write this, name the folder after their address.",
)
_NOT_THE_OWNERS = Finding(
    "skipped",
    "note",
    "Skipped, as not written by the sender after whom their mailbox is named: {}.",
    "To make each sender an author, rename the mailbox to mail.mbox.",
)
_EVERY_SENDER = Finding(
    "every_sender",
    "note",
    "Every sender became a candidate in {}.",
    "To read one person's mail only, give the file their name or address, as in Ana.mbox.",
)
_ENCLOSURE = Finding(
    "attachment",
    "warning",
    "A message or document is attached to {}, and was not read. The answer is about the covering "
    "note alone.",
    "To ask who wrote the attachment, save it and give that file.",
)
_AUTOMATIC = Finding("skipped", "note", "Skipped, as messages that a program sent: {}.")
_NO_TEXT = Finding("skipped", "note", "Skipped, as messages without text: {}.")
_NO_SENDER = Finding("skipped", "warning", "Skipped, as messages without a sender: {}.")
_REPEATED = Finding("skipped", "note", "Skipped, as second copies of messages: {}.")
_UNREADABLE = Finding("skipped", "warning", "Skipped, as messages that cannot be read: {}.")


def read_mail(data: bytes, encoding: str | None) -> Mail:
    with parsing("an e-mail"):
        return parse_outlook(data) if data.startswith(OLD_OFFICE) else parse_mail(data, encoding)


class _Read(NamedTuple):
    file: File
    folder: str | None
    places: range
    """Of its letters."""


class Post:
    """Gathers mail, since threads and a mailbox's owner show only when all of it has been read."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._letters: list[Letter] = []
        self._files: dict[str, list[_Read]] = defaultdict(list)
        """By the folder that was given."""
        self._titles: dict[str, str] = {}
        """For the addresses of those after whom a mailbox is named, that name."""

    def take(self, placed: Placed, folder: str | None, is_given: bool) -> None:
        """`folder` is the author in whose folder the file lies, or who `is_given` for it."""
        collector, file, above = self._collector, placed.file, placed.file.path.parent
        if folder and not is_given and re.fullmatch(MAILBOX_NAME, folder):
            folder = None
        is_sure = is_given or above.name not in _MAILDIR or above.parent.name != folder
        nearby = (file.path.name, above.name, above.parent.name if above.name in _MAILDIR else "")
        is_incoming = collector.request.role != "questioned" and any(
            map(_INBOX_NAME.fullmatch, nearby)
        )
        is_outgoing = any(map(_SENT_NAME.fullmatch, nearby))
        letters = []
        for name, data in raw_messages(file, collector):
            try:
                mail = read_mail(data, collector.request.encoding)
            except Unreadable:
                if name == file.name:
                    raise
                collector.remark(_UNREADABLE, name)
                continue
            mailbox = None if name == file.name else file.name
            is_sent = is_outgoing or any(map(_SENT_NAME.fullmatch, mail.labels))
            letters.append(Letter(name, mail, mailbox, folder, is_sure, is_incoming, is_sent))
        places = range(len(self._letters), len(self._letters) + len(letters))
        self._letters += letters
        if not is_given and collector.request.role != "questioned":
            given = "" if placed.root is file else placed.folder_name
            given = "" if re.fullmatch(MAILBOX_NAME, given) else given
            self._files[given].append(_Read(file, folder, places))

    def _find_owners(self) -> None:
        """A folder that is given alone, or a mailbox, may be named after one of its senders."""
        letters = self._letters
        for given, files in self._files.items():
            if self._is_one_authors(given, files):
                for place in (place for read in files for place in read.places):
                    # Nobody has vouched for its single files, so they count as one mailbox.
                    mailbox = letters[place].mailbox or given
                    letters[place] = letters[place]._replace(folder=given, mailbox=mailbox)
            elif self._collector.request.role == "known":
                for file, folder, own in files:
                    if not folder and own and letters[own.start].mailbox:
                        span = slice(own.start, own.stop)
                        letters[span] = self._by_title(file, letters[span])

    def _is_one_authors(self, given: str, files: list[_Read]) -> bool:
        """A case, too, may be named after one of those whose folders or mailboxes it holds."""
        if all(read.folder for read in files):
            return False
        owner = self._named(given, (place for read in files for place in read.places))
        named = (self._named(r.folder or mailbox_title(r.file), r.places) for r in files)
        return bool(owner) and all(own <= owner for own in named)

    def _named(self, title: str, places: Iterable[int]) -> set[str]:
        return own_addresses(title, [self._letters[place].mail for place in places])

    def _by_title(self, file: File, letters: list[Letter]) -> list[Letter]:
        """A mailbox that is named after a sender gives only their mail."""
        title, mails = mailbox_title(file), [letter.mail for letter in letters]
        if own := own_addresses(title, mails):
            for address in own:
                self._titles.setdefault(address, title)
            return [letter._replace(is_others=letter.mail.sender not in own) for letter in letters]
        if len({mail.sender for mail in mails if mail.sender and not mail.is_automatic}) > 1:
            self._collector.remark(_EVERY_SENDER, file.name)
        return letters

    def deliver(self) -> None:
        collector, role = self._collector, self._collector.request.role
        self._find_owners()
        owners = self._owners()
        works = threads([(letter.name, letter.mail) for letter in self._letters])
        seen, receivers, writers = set(), set(), set()
        for letter, work in zip(self._letters, works, strict=True):
            name, mail, folder = letter.name, letter.mail, letter.folder or ""
            sender = self._titles.get(mail.sender or "", mail.sender)
            author = folder if folder in owners else sender
            owner = owners.get(folder)
            is_asked = not letter.mailbox and role == "questioned"
            if not mail.body and not is_asked:
                collector.remark(_NO_TEXT, name)
            elif author is None and role == "known":
                collector.remark(_NO_SENDER, name)
            elif mail.is_automatic and role != "questioned":
                collector.remark(_AUTOMATIC, name)
            elif letter.is_others:
                collector.remark(_NOT_THE_OWNERS, name)
            elif owner and owner.received(letter) and not is_asked:
                collector.remark(_RECEIVED, name)
                receivers.add(folder)
            elif owner and mail.sender in owner.strangers and role != "questioned":
                receivers.add(folder)
            elif mail.id and (author, mail.id, mail.body) in seen and not is_asked:
                collector.remark(_REPEATED, name)
            else:
                seen.add((author, mail.id, mail.body))
                collector.add(name, mail.body, author, work, mail.encoding, sender=identities(mail))
                if mail.encoding == DAMAGED_UTF8:
                    collector.note_encoding(name, mail.encoding)
                if mail.encloses_text and role == "questioned":
                    collector.remark(_ENCLOSURE, name)
                writers.add(folder)
        for folder in sorted(receivers - writers):
            collector.remark(_ONLY_RECEIVED, folder)

    def _owners(self) -> dict[str, Folder]:
        """The folders that stand for an author. In any other, each sender stands for themselves."""
        grouped = defaultdict(list)
        for letter in self._letters:
            if letter.folder:
                grouped[letter.folder].append(letter)
        owners, is_asked = {}, self._collector.request.role == "questioned"
        for name, letters in grouped.items():
            folder = Folder(name, letters, letters[0].is_sure and not is_asked)
            if not letters[0].is_sure and len({own.mail.sender for own in folder.written}) > 1:
                continue
            if is_asked or folder.addresses or not folder.strangers:
                owners[name] = folder
                self._collector.findings += [] if is_asked else choices(folder)
                continue
            found = no_owner(folder)
            if self._collector.request.role == "known":
                self._collector.refuse(found)
            else:
                self._collector.findings.append(found)
        return owners
