"""A message that was saved or printed as a document, with its headers as lines of text."""

import re

from whosehand.cleaning.mail_phrases import TO
from whosehand.cleaning.replies import opening_headers
lazy from whosehand.reading.messages.mail import Mail

_RECIPIENTS = rf"(?im)^\W*(?:{TO})[ \xa0*]{{0,2}}[:：](.*)"
_ADDRESS = r"[<\[(]?(?:mailto:)?((?<![\w.+'-])[\w.+'-]+@[\w.-]+)[>\])]?"


def printed_mail(text: str, encoding: str | None) -> Mail | None:
    """Its body is the whole text: cleaning leaves the headers out where a method wants that."""
    if not (found := opening_headers(text)):
        return None
    headers, (sender, name) = found[0], _party(found[1])
    parties = (own for line in re.findall(_RECIPIENTS, headers) for own in line.split(";"))
    recipients = {address: called for address, called in map(_party, parties) if address}
    return Mail(sender, name, recipients, "", None, (), text, encoding, False) if sender else None


def _party(written: str) -> tuple[str, str]:
    """An address and a name. Within a firm Outlook shows only the name, which then is both."""
    address = re.search(_ADDRESS, written)
    name = (written[: address.start()] if address else written).strip("\"'* \t\xa0")
    return address[1].lower() if address else name, name
