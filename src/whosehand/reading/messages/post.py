"""From mail files to documents: a message is a text, and its thread is its work."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.messages.mail import Mail, parse_mail
from whosehand.reading.messages.mailboxes import MAILBOX_NAME, raw_messages
from whosehand.reading.messages.outlook import parse_outlook
from whosehand.reading.messages.owners import bears, mailbox_title, own_addresses
from whosehand.reading.messages.threads import threads
from whosehand.reading.places import File
from whosehand.reading.problems import OLD_OFFICE, Unreadable, parsing
from whosehand.reading.text import DAMAGED_UTF8

_INBOX_NAME = re.compile(
    r"(?i)(inbox|junk|spam|posteingang|boîte de réception|bandeja de entrada|входящие)(\.mbo?x)?"
)
_MAILDIR = ("cur", "new")
_LEAST_CORRESPONDENTS = 3
"""With so many senders, the one to whom they all write owns the mailbox."""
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


class _Letter(NamedTuple):
    name: str
    mail: Mail
    folder: str | None
    """The author, if a folder or a pattern names one."""
    is_sure: bool
    """False where the folder may just be a mailbox's."""
    is_alone: bool
    """Whether it is a file of its own."""
    is_incoming: bool
    """Whether it lies in an inbox."""
    is_others: bool = False
    """Whether its mailbox is named after somebody else."""


class Post:
    """Gathers mail, since threads and a mailbox's owner show only when all of it has been read."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._letters: list[_Letter] = []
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
            letters.append(_Letter(name, mail, folder, is_sure, name == file.name, is_incoming))
        is_mailbox = bool(letters) and not letters[0].is_alone
        if is_mailbox and not folder and collector.request.role == "known":
            letters = self._by_title(file, letters)
        self._letters += letters

    def _by_title(self, file: File, letters: list[_Letter]) -> list[_Letter]:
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
            owner = owners.get(folder)
            is_asked = letter.is_alone and role == "questioned"
            if not mail.body and not is_asked:
                collector.remark(_NO_TEXT, name)
            elif author is None and role == "known":
                collector.remark(_NO_SENDER, name)
            elif mail.is_automatic and role != "questioned":
                collector.remark(_AUTOMATIC, name)
            elif letter.is_others:
                collector.remark(_NOT_THE_OWNERS, name)
            elif _is_received(letter, owner) and not is_asked:
                collector.remark(_RECEIVED, name)
                receivers.add(folder)
            elif mail.id and (author, mail.id, mail.body) in seen and not is_asked:
                collector.remark(_REPEATED, name)
            else:
                seen.add((author, mail.id, mail.body))
                collector.add(name, mail.body, author, work, mail.encoding)
                if mail.encoding == DAMAGED_UTF8:
                    collector.note_encoding(name, mail.encoding)
                if mail.encloses_text and role == "questioned":
                    collector.remark(_ENCLOSURE, name)
                writers.add(folder)
        for folder in sorted(receivers - writers):
            collector.remark(_ONLY_RECEIVED, folder)

    def _owners(self) -> dict[str, str | None]:
        """For each folder that stands for an author, their own address if that can be told."""
        grouped = defaultdict(list)
        for letter in self._letters:
            if letter.folder:
                grouped[letter.folder].append(letter)
        owners, is_asked = {}, self._collector.request.role == "questioned"
        for folder, letters in grouped.items():
            owner = _owner(folder, letters, letters[0].is_sure and not is_asked)
            writers = {letter.mail.sender for letter in letters if not _is_received(letter, owner)}
            is_shared = len(writers - {None}) > 1
            if is_shared and not letters[0].is_sure:
                continue
            if is_shared and not is_asked:
                self._collector.remark(_SEVERAL_SENDERS, folder)
            owners[folder] = owner
        return owners


def _is_received(letter: _Letter, owner: str | None) -> bool:
    """A list's mail does not name its recipients, but lies in their inbox."""
    mail = letter.mail
    if owner is None or mail.sender == owner:
        return False
    is_own = bears(letter.folder or "", mail.sender or "", mail.sender_name)
    return owner in mail.recipients or (letter.is_incoming and not is_own)


def _owner(folder: str, letters: list[_Letter], is_an_author: bool) -> str | None:
    """The sender who bears the folder's name, or else whoever is party to most of its mail."""
    mails = [letter.mail for letter in letters]
    senders = {mail.sender: mail.sender_name for mail in mails if mail.sender}
    named = {address for address, name in senders.items() if bears(folder, address, name)}
    parties = Counter(a for m in mails for a in {m.sender, *m.recipients} if a)
    receiver = _receiver(folder, letters, len(senders)) if is_an_author and not named else None
    if receiver and parties[receiver] == max(parties.values()):
        return receiver
    return _likeliest(parties, named or set(senders))


def _receiver(folder: str, letters: list[_Letter], senders: int) -> str | None:
    """The owner of a folder that holds little or nothing but mail to them."""
    counts = Counter(address for letter in letters for address in set(letter.mail.recipients))
    usual = {address for address, count in counts.items() if 2 * count > len(letters)}
    is_inbox = senders >= _LEAST_CORRESPONDENTS or all(letter.is_incoming for letter in letters)
    named = {address for address in usual if bears(folder, address, "")}
    return _likeliest(counts, named or (usual if is_inbox else set()))


def _likeliest(counts: Counter[str], among: set[str]) -> str | None:
    ranked = Counter({address: counts[address] for address in among}).most_common(2)
    (first, most), (_, second) = [*ranked, (None, 0), (None, 0)][:2]
    return first if most > second else None
