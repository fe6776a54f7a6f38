"""Messages that were saved or printed as documents, with their headers as lines of text.

People write under many names, so one is taken from its folder's author only if they received it.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from whosehand.cleaning.mail_phrases import TO
from whosehand.cleaning.replies import opening_headers
from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.messages.mailboxes import INBOX
from whosehand.reading.messages.owners import bears, resembles
from whosehand.reading.places import File
from whosehand.wording import listed

_RECIPIENTS = rf"(?im)^\W*(?:{TO})[ \xa0*]{{0,2}}[:：](.*)"
_ADDRESS = r"[<\[(]?(?:mailto:)?((?<![\w.+'-])[\w.+'-]+@[\w.-]+)"
_RECEIVED = Finding(
    "skipped",
    "warning",
    "Skipped, as messages to the author in whose folder they lie, from somebody else: {}.",
    "If the author did write them, delete the lines such as From and To that open them.",
)


class _Party(NamedTuple):
    address: str
    name: str

    @classmethod
    def of(cls, written: str) -> _Party:
        address = re.search(_ADDRESS, written)
        name = (written[: address.start()] if address else written).strip("\"'* \t\xa0")
        return cls(address[1].lower() if address else "", name)


class Printouts:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._strangers: dict[str, dict[str, None]] = defaultdict(dict)
        """For each folder, the senders who were kept though they do not bear its name."""

    def skips(self, file: File, text: str, folder: str) -> bool:
        if not (found := opening_headers(text)):
            return False
        sender = _Party.of(found[1])
        if not any(sender) or bears(folder, *sender) or resembles(folder, *sender):
            return False
        parties = (own for line in re.findall(_RECIPIENTS, found[0]) for own in line.split(";"))
        is_to_them = any(bears(folder, *_Party.of(party)) for party in parties)
        # A first name alone may be the author's own, in a letter to their family.
        is_somebody = bool(sender.address or " " in sender.name)
        if (is_to_them and is_somebody) or re.fullmatch(INBOX, file.path.parent.name, re.I):
            self._collector.remark(_RECEIVED, file.name)
            return True
        self._strangers[folder][sender.name or sender.address] = None
        return False

    def findings(self) -> list[Finding]:
        return [
            Finding(
                "several_senders",
                "warning",
                f"Documents that say they are from {listed(list(senders), 5)} count as the "
                f"writing of {folder}, in whose folder they lie.",
                "Take out any that are by somebody else.",
            )
            for folder, senders in self._strangers.items()
        ]
