"""Whose mail is, by the name of its sender, its file or its folder."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from whosehand.reading.messages.mailboxes import MAILBOX_NAME
from whosehand.reading.places import File
from whosehand.reading.spellings import loose_key, unaccented
lazy from whosehand.reading.messages.mail import Mail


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
    """Kay Mann is borne by kay.mann@, and by kmann@, mannk@ or kaymann@."""
    own, user = _words(title), _words(address.split("@")[0])
    forms = {form for a, b in permutations(own[:4], 2) for form in (a + b, a[0] + b, b + a[0])}
    return set(own) <= {*user, *_words(name)} or "".join(user) in forms


def is_whole_name(title: str, address: str, name: str) -> bool:
    """The address itself, or a name of several words in any order. Ana may be anyone."""
    own, words = _words(title), _words(name)
    fewer, more = sorted((set(own), set(words)), key=len)
    is_unspaced = len(words) > 1 and own == ["".join(words)]
    return (len(fewer) > 1 and fewer <= more) or is_unspaced or title.casefold() == address


def resembles(title: str, address: str, name: str) -> bool:
    """Katherine Mann may be Kay Mann."""
    shared = set(_words(title)) & {*_words(address.split("@")[0]), *_words(name)}
    return any(len(word) > 2 for word in shared)


def _words(name: str) -> list[str]:
    """Müller, Mueller and Muller are one."""
    return re.findall(r"[^\W_]+", re.sub("(?<=[aou])e", "", unaccented(name.casefold())))
