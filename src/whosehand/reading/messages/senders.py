"""Which of the mail in an author's folder is by that author."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from whosehand.reading.messages.mail import Mail
from whosehand.reading.messages.owners import bears

_LEAST_CORRESPONDENTS = 3
"""With so many senders, the one to whom they all write owns the mailbox."""


class Letter(NamedTuple):
    name: str
    mail: Mail
    box: str
    """Its mailbox, or the folder of a message that is a file of its own."""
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

    @property
    def is_personal(self) -> bool:
        return bool(self.mail.sender and self.mail.body) and not self.mail.is_automatic

    def is_received(self, owner: str | None) -> bool:
        """A list's mail does not name its recipients, but lies in their inbox."""
        mail = self.mail
        if owner is None or mail.sender == owner:
            return False
        is_own = bears(self.folder or "", mail.sender or "", mail.sender_name)
        return owner in mail.recipients or (self.is_incoming and not is_own)


def owner_of(folder: str, letters: Sequence[Letter], is_an_author: bool) -> str | None:
    """The sender who bears the folder's name, or else whoever is party to most of its mail."""
    mails = [letter.mail for letter in letters]
    senders = {mail.sender: mail.sender_name for mail in mails if mail.sender}
    named = {address for address, name in senders.items() if bears(folder, address, name)}
    parties = Counter(a for m in mails for a in {m.sender, *m.recipients} if a)
    receiver = _receiver(folder, letters, len(senders)) if is_an_author and not named else None
    if receiver and parties[receiver] == max(parties.values()):
        return receiver
    if named and not _is_mixed([own for own in letters if own.mail.sender in named], folder):
        return max(sorted(named), key=parties.__getitem__)
    return _likeliest(parties, named or set(senders))


def is_plain_owner(owner: str | None, folder: str, letters: Sequence[Letter]) -> bool:
    """By name, or by being written to. Whoever only writes most may be a busy colleague."""
    return owner is not None and any(
        bears(folder, owner, mail.sender_name) if mail.sender == owner else owner in mail.recipients
        for mail in (letter.mail for letter in letters)
    )


def strangers(owner: str | None, folder: str, letters: Sequence[Letter]) -> set[str]:
    """Senders who share a box with another person, and show no sign of being the `owner`.

    A mailbox or subfolder with one writer is taken at the folder's word.
    """
    boxes: dict[str, dict[str, Letter]] = defaultdict(dict)
    for letter in letters:
        boxes[letter.box].setdefault(letter.mail.sender or "", letter)
    own = next((letter for letter in letters if letter.mail.sender == owner), None)
    return {
        sender
        for box in boxes.values()
        if _is_mixed(list(box.values()), folder)
        for sender, letter in box.items()
        if (_are_two_people(own, letter, folder) if own else _user(sender) != _user(owner or ""))
    }


def _is_mixed(letters: Sequence[Letter], folder: str) -> bool:
    return any(_are_two_people(letters[0], letter, folder) for letter in letters[1:])


def _user(address: str) -> str:
    return address.partition("@")[0]


def _are_two_people(one: Letter, other: Letter, folder: str) -> bool:
    """A mailbox gathers anyone's mail, whereas single files were put there by hand."""
    (a, a_name), (b, b_name) = ((m.sender or "", m.sender_name) for m in (one.mail, other.mail))
    if _user(a) == _user(b):
        return False
    if (a_name and bears(a_name, b, b_name)) or (b_name and bears(b_name, a, a_name)):
        return False
    if a_name and b_name:
        return True
    if bears(folder, a, a_name) and bears(folder, b, b_name):
        return False
    correspond = a in other.mail.recipients and b in one.mail.recipients
    return correspond or not (one.is_alone and other.is_alone)


def _receiver(folder: str, letters: Sequence[Letter], senders: int) -> str | None:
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
