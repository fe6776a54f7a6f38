"""Whose mail is, by the name of its sender, its file or its folder."""

import re
from collections import Counter
from collections.abc import Sequence

from whosehand.reading.messages.mail import Mail
from whosehand.reading.messages.mailboxes import MAILBOX_NAME
from whosehand.reading.places import File
from whosehand.reading.spellings import loose_key


def mailbox_title(file: File) -> str:
    """Ana, of Ana.mbox, Ana-Sent.mbox and Apple's Ana.mbox/mbox. Inbox has none."""
    name = file.path.parent.name if file.path.name == "mbox" else file.path.name
    title = re.sub(r"(?i)\.(mbo?x|txt)$", "", name)
    for gap in re.finditer(r"[ _.-]+", title):
        if re.fullmatch(MAILBOX_NAME, title[gap.end() :]):
            title = title[: gap.start()]
            break
    return "" if re.fullmatch(MAILBOX_NAME, title) else title


def own_addresses(title: str, mails: Sequence[Mail]) -> set[str]:
    """The addresses of the sender after whom a mailbox is named, if there is one.

    Part of a name is enough only for a party to half its mail: work.mbox is not "Work Portal"'s.
    """
    if not (whole := "".join(_words(title))):
        return set()
    senders = {(m.sender, m.sender_name) for m in mails if m.sender and not m.is_automatic}
    sure = {
        address
        for address, name in senders
        if whole in ("".join(_words(part)) for part in (name, address, address.split("@")[0]))
    }
    parties = Counter(address for m in mails for address in {m.sender, *m.recipients})
    sure |= {a for a, name in senders if 2 * parties[a] >= len(mails) and bears(title, a, name)}
    # Another Ana, who only writes to the owner, is not the owner.
    to_others = {m.sender for m in mails if sure.isdisjoint(set(m.recipients) - {m.sender})}
    return sure & to_others


def identities(mail: Mail) -> tuple[str, ...]:
    """Its sender's address, and their name if it has several words."""
    name = loose_key(mail.sender_name)
    return tuple(filter(None, [mail.sender, name if " " in name else None]))


def bears(title: str, address: str, name: str) -> bool:
    return set(_words(title)) <= {*_words(address.split("@")[0]), *_words(name)}


def is_whole_name(title: str, address: str, name: str) -> bool:
    """The address itself, or a name of several words in any order. Ana may be anyone."""
    own, words = _words(title), _words(name)
    is_spelt = len(words) > 1 and (sorted(own) == sorted(words) or own == ["".join(words)])
    return is_spelt or title.casefold() == address


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())
