"""From mail files to documents: a message is a text, and its thread is its work."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.messages.mail import Mail, parse_mail
from whosehand.reading.messages.mailboxes import MAILBOX_NAME, raw_messages
from whosehand.reading.messages.outlook import parse_outlook
from whosehand.reading.messages.owners import mailbox_title, own_addresses
from whosehand.reading.messages.senders import Letter, is_plain_owner, owner_of, strangers
from whosehand.reading.messages.threads import threads
from whosehand.reading.places import File
from whosehand.reading.problems import OLD_OFFICE, Unreadable, parsing
from whosehand.reading.text import DAMAGED_UTF8, encodable
from whosehand.wording import counted, listed

_INBOX_NAME = re.compile(
    r"(?i)(inbox|junk|spam|posteingang|boîte de réception|bandeja de entrada|входящие)(\.mbo?x)?"
)
_MAILDIR = ("cur", "new")
_NAME_THE_FOLDER = "Name it after its author's address, or keep only the mail that they sent."
_RECEIVED = Finding(
    "skipped",
    "note",
    "Skipped, as received and not written by the author in whose folder they lie: {}.",
    "To make each sender an author, give the mailbox itself.",
)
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
    "If an address is the author's too, save its mail there as a mailbox of its own.",
)
_ONLY_RECEIVED = Finding(
    "only_received",
    "warning",
    "All the mail in these folders was received, and none of it counts as their author's: {}.",
    "Add the mail that they sent.",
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


class _Owner(NamedTuple):
    address: str | None = None
    others: Collection[str] = ()
    """Senders who wrote to somebody else, such as a list."""


class Post:
    """Gathers mail, since threads and a mailbox's owner show only when all of it has been read."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._letters: list[Letter] = []
        self._titles: dict[str, str] = {}
        """For the addresses of those after whom a mailbox is named, that name."""

    def take(self, file: File, folder: str | None, is_given: bool) -> None:
        """`folder` is the author in whose folder the file lies, or who `is_given` for it."""
        collector, above = self._collector, file.path.parent
        if folder and not is_given and re.fullmatch(MAILBOX_NAME, folder):
            folder = None
        is_sure = is_given or above.name not in _MAILDIR or above.parent.name != folder
        nearby = (file.path.name, above.name, above.parent.name if above.name in _MAILDIR else "")
        is_incoming = collector.request.role != "questioned" and any(
            map(_INBOX_NAME.fullmatch, nearby)
        )
        letters = []
        for name, data in raw_messages(file, collector):
            try:
                mail = read_mail(data, collector.request.encoding)
            except Unreadable:
                if name == file.name:
                    raise
                collector.remark(_UNREADABLE, name)
                continue
            is_alone = name == file.name
            box = str(above if is_alone else file.path)
            letters.append(Letter(name, mail, box, folder, is_sure, is_alone, is_incoming))
        is_mailbox = bool(letters) and not letters[0].is_alone
        if is_mailbox and not folder and collector.request.role == "known":
            letters = self._by_title(file, letters)
        self._letters += letters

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
        owners = self._owners()
        works = threads([(letter.name, letter.mail) for letter in self._letters])
        seen, receivers, writers = set(), set(), set()
        for letter, work in zip(self._letters, works, strict=True):
            name, mail, folder = letter.name, letter.mail, letter.folder or ""
            sender = self._titles.get(mail.sender or "", mail.sender)
            author = folder if folder in owners else sender
            owner = owners.get(folder, _Owner())
            is_asked = letter.is_alone and role == "questioned"
            if not mail.body and not is_asked:
                collector.remark(_NO_TEXT, name)
            elif author is None and role == "known":
                collector.remark(_NO_SENDER, name)
            elif mail.is_automatic and role != "questioned":
                collector.remark(_AUTOMATIC, name)
            elif letter.is_others:
                collector.remark(_NOT_THE_OWNERS, name)
            elif mail.sender in owner.others:
                receivers.add(folder)
            elif letter.is_received(owner.address) and not is_asked:
                collector.remark(_RECEIVED, name)
                receivers.add(folder)
            elif mail.id and (author, mail.id, mail.body) in seen and not is_asked:
                collector.remark(_REPEATED, name)
            else:
                seen.add((author, mail.id, mail.body))
                collector.add(name, mail.body, author, work, mail.encoding, sender=mail.sender)
                if mail.encoding == DAMAGED_UTF8:
                    collector.note_encoding(name, mail.encoding)
                if mail.encloses_text and role == "questioned":
                    collector.remark(_ENCLOSURE, name)
                writers.add(folder)
        for folder in sorted(receivers - writers):
            collector.remark(_ONLY_RECEIVED, folder)

    def _owners(self) -> dict[str, _Owner]:
        """For each folder that stands for an author."""
        grouped = defaultdict(list)
        for letter in self._letters:
            if letter.folder:
                grouped[letter.folder].append(letter)
        found = {folder: self._owner(folder, letters) for folder, letters in grouped.items()}
        return {folder: owner for folder, owner in found.items() if owner}

    def _owner(self, folder: str, letters: list[Letter]) -> _Owner | None:
        """None where each sender must stand for themselves."""
        collector, is_sure = self._collector, letters[0].is_sure
        is_asked = collector.request.role == "questioned"
        address = owner_of(folder, letters, is_sure and not is_asked)
        written = [own for own in letters if own.mail.sender and not own.is_received(address)]
        if not is_sure and len({own.mail.sender for own in written}) > 1:
            return None
        if is_asked:
            return _Owner(address)
        written = [own for own in written if own.is_personal]
        others = strangers(address, folder, [own for own in letters if own.is_personal])
        others &= {own.mail.sender for own in written}
        if others and not is_plain_owner(address, folder, letters):
            if collector.request.role == "known":
                problem = f"holds mail by several people, and none bears its name: {_sent(written)}"
                collector.fail(f"The folder {folder}", problem, _NAME_THE_FOLDER)
            return None
        if skipped := [own for own in written if own.mail.sender in others]:
            collector.findings.append(_about(_OTHER_SENDERS, folder, skipped))
        kept = [own for own in written if own.mail.sender not in others]
        if len({own.mail.sender for own in kept}) > 1:
            collector.findings.append(_about(_SEVERAL_SENDERS, folder, kept))
        return _Owner(address, others)


def _about(finding: Finding, folder: str, letters: list[Letter]) -> Finding:
    return replace(finding, message=encodable(finding.message.format(folder, _sent(letters))))


def _sent(letters: list[Letter]) -> str:
    numbers = Counter(letter.mail.sender for letter in letters).most_common()
    return listed([f"{sender} ({counted(number, 'message')})" for sender, number in numbers], 5)
