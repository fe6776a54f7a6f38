"""Lists of addresses, which outlive the header that they stood in."""

import re
from collections.abc import Iterator

from whosehand.corpus import Omission

# From one address's @ to the next: the rest of its domain, a separator, and at most a name.
_NEXT = r"[^\s,;@]{1,60}+(?: [^\s,;@]{1,20}+)?[,;](?:\s{0,20}+[^\s@]{1,60}+){1,6}+(?<=\w)@"
_LIST = re.compile(rf"@(?<=\w@)(?:{_NEXT}){{4,}}+[^\s,;@]*")
_LONGEST_MAILBOX = 64


def recipients(text: str) -> Iterator[Omission]:
    """Five addresses or more in a row."""
    for found in _LIST.finditer(text) if "@" in text else ():
        before = text[max(found.start() - _LONGEST_MAILBOX, 0) : found.start()]
        yield Omission(found.start() - len(before.split()[-1]), found.end(), "headers")
