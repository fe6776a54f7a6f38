"""Which of the mail in an author's folder is by that author."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from whosehand.reading.messages.mail import Mail
from whosehand.reading.messages.owners import bears, is_whole_name, resembles

_LEAST_CORRESPONDENTS = 3
"""With so many senders, the one to whom they all write owns the mailbox."""


class Letter(NamedTuple):
    name: str
    mail: Mail
    mailbox: str | None
    """None for a message that is a file of its own."""
    folder: str | None
    """The author, if a folder or a pattern names one."""
    is_sure: bool
    """False where the folder may just be a mailbox's."""
    is_incoming: bool
    """Whether it lies in an inbox."""
    is_outgoing: bool
    """Whether it is filed or labelled as sent."""
    is_others: bool = False
    """Whether its mailbox is named after somebody else."""


class Folder:
    """`is_an_author` is false where the name may be only a victim's or a mailbox's."""

    def __init__(self, name: str, letters: Sequence[Letter], is_an_author: bool) -> None:
        self.name, self._is_an_author = name, is_an_author
        self.size = len(letters)
        self._letters = [own for own in letters if own.mail.sender and not own.mail.is_automatic]
        mails = [letter.mail for letter in self._letters]
        self._senders = {mail.sender or "": mail.sender_name for mail in mails}
        self._names = {a: n for mail in mails for a, n in mail.recipients.items() if n}
        self._names |= {address: name for address, name in self._senders.items() if name}
        self._parties = Counter(a for m in mails for a in {m.sender or "", *m.recipients})
        self._heard_from: dict[str, set[str]] = defaultdict(set)
        for mail in mails:
            for address in mail.recipients.keys() - {mail.sender}:
                self._heard_from[address].add(mail.sender or "")
        self._sent = {own.mail.sender or "" for own in self._letters if own.is_outgoing}
        self._bearing: dict[str, bool] = {}
        self.addresses = self._addresses()
        """The author's, or none if they cannot be told."""
        self.written = [own for own in self._letters if own.mail.body and not self.received(own)]
        self.strangers = self._strangers()
        """Who wrote to somebody else, such as a list, and shows no sign of being the author."""

    def resembles(self, address: str) -> bool:
        return self._bears(address) or resembles(self.name, address, self._names.get(address, ""))

    def received(self, letter: Letter) -> bool:
        """A list's mail does not name its recipients, but lies in their inbox."""
        if (sender := letter.mail.sender or "") in self.addresses:
            return False
        # With sent mail and no address, the signs conflict, and the inbox may be a victim's.
        is_own_inbox = bool(self.addresses) or (self._is_an_author and not self._sent)
        is_to_them = not self.addresses.isdisjoint(letter.mail.recipients)
        return is_to_them or (letter.is_incoming and is_own_inbox and not self._bears(sender))

    def _addresses(self) -> set[str]:
        """By a whole name, by the mail that is filed as sent, by part of a name, or by traffic."""
        whole = {a for a in self._parties if is_whole_name(self.name, a, self._names.get(a, ""))}
        named = whole & self._senders.keys() or set(filter(self._bears, self._senders))
        if (sent := self._sent) and self._is_an_author:
            incoming = {own.mail.sender or "" for own in self._letters if own.is_incoming}
            incoming.update(*(self._heard_from[address] for address in sent))
            if any(map(self._bears, sent)):
                return sent
            # This may be a victim's mailbox, or the author may know a namesake.
            is_doubtful = not any(map(self.resembles, sent)) and any(map(self.resembles, incoming))
            if is_doubtful or named & incoming:
                return named & whole
            return sent | self._one_person(named)
        if whole and (self._is_an_author or whole & named):
            are_two = any(self.has_namesake(a) and self._heard_from[a] & whole for a in whole)
            return set() if are_two else whole
        hub = self._likeliest(self._senders)
        if named:
            own, writers = self._one_person(self._bearers(named)), self._heard_from[hub or ""]
            return set() if self._is_an_author and hub not in own and len(writers) > 1 else own
        receiver = self._receiver() if self._is_an_author else None
        if receiver and self._parties[receiver] == max(self._parties.values()):
            return {receiver}
        # Whoever writes most and is never written to may be a busy colleague.
        return {hub} if hub and self._heard_from[hub] else set()

    def _bearers(self, named: set[str]) -> set[str]:
        """With those of the name to whom these senders write: it may be a relative's mailbox."""
        letters = [own for own in self._letters if own.mail.sender in named]
        written_to = {a for own in letters for a in own.mail.recipients if self._bears(a)}
        is_inbox = all(letter.is_incoming for letter in letters)
        return written_to if is_inbox and written_to else named | written_to

    def has_namesake(self, address: str) -> bool:
        """Whether somebody else in this mail bears the folder's name."""
        return any(self._bears(a) and self._are_alike(address, a) is False for a in self._parties)

    def _one_person(self, named: set[str]) -> set[str]:
        first = self._likeliest(named)
        alike = {a for a in named if self._are_alike(first or min(named), a) is not False}
        return alike if first or alike == named else set()

    def _receiver(self) -> str | None:
        """The owner of a folder that holds little or nothing but mail to them."""
        counts = Counter(address for own in self._letters for address in own.mail.recipients)
        usual = {address for address, count in counts.items() if 2 * count > len(self._letters)}
        is_inbox = len(self._senders) >= _LEAST_CORRESPONDENTS or all(
            letter.is_incoming for letter in self._letters
        )
        return self._likeliest(set(filter(self._bears, usual)) or (usual if is_inbox else ()))

    def _likeliest(self, among: Collection[str]) -> str | None:
        ranked = Counter({address: self._parties[address] for address in among}).most_common(2)
        (first, most), (_, second) = [*ranked, (None, 0), (None, 0)][:2]
        return first if most > second else None

    def _strangers(self) -> set[str]:
        """A mailbox gathers anyone's mail, whereas single files were put there by hand."""
        writers = {letter.mail.sender or "" for letter in self.written}
        mailboxes = defaultdict(set)
        for letter in self._letters:
            mailboxes[letter.mailbox].add(letter.mail.sender)
        mixed = {a for box, own in mailboxes.items() if box and len(own) > 1 for a in own}
        if self._sent:  # then the author's own addresses have all shown themselves
            mixed.update(writers)
        anchors = self.addresses or sorted(writers)[:1]
        signs = {a: {self._are_alike(anchor, a) for anchor in anchors} for a in writers}
        return {a for a, own in signs.items() if True not in own and (False in own or a in mixed)}

    def _are_alike(self, one: str, other: str) -> bool | None:
        """Whether two addresses are one person's, if anything shows it."""
        name, other_name = self._names.get(one, ""), self._names.get(other, "")
        if one.partition("@")[0] == other.partition("@")[0]:
            return True
        if name and bears(name, other, other_name):
            return True
        if other_name and bears(other_name, one, name):
            return True
        if name and other_name:
            return False
        if self._bears(one) and self._bears(other):
            return True
        return False if one in self._heard_from[other] and other in self._heard_from[one] else None

    def _bears(self, address: str) -> bool:
        """Remembered, since it is asked for every message of an inbox."""
        if address not in self._bearing:
            names = self.name, address, self._names.get(address, "")
            self._bearing[address] = bears(*names) or is_whole_name(*names)
        return self._bearing[address]
