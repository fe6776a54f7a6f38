"""Outlook's .msg files."""

from email.message import Message

lazy from oxmsg import Message as OutlookMessage

from whosehand.reading.messages.mail import Mail, html_body, with_headers
from whosehand.reading.names import READ_SUFFIXES, suffix_of
from whosehand.reading.problems import Unreadable

# Property ids of [MS-OXPROPS]. A sent message has no Internet headers, and these stand for them.
_HEADERS = {"message-id": 0x1035, "references": 0x1039, "in-reply-to": 0x1042, "subject": 0x0037}
_SENDER_NAME, _SENDER_SMTP_ADDRESS, _COMPRESSED_RTF = 0x0C1A, 0x5D01, 0x1009


def parse_outlook(data: bytes) -> Mail:
    message = OutlookMessage.load(data)
    value = message.properties.str_prop_value
    headers = Message()
    address = value(_SENDER_SMTP_ADDRESS)
    sender = f"{value(_SENDER_NAME) or ''} <{address}>" if address else message.sender or ""
    headers["from"] = sender if "@" in sender else value(_SENDER_NAME) or sender
    headers["to"] = ", ".join(f"<{recipient.email_address}>" for recipient in message.recipients)
    for name, number in _HEADERS.items():
        headers[name] = value(number) or ""
    body = (message.body or "").strip("\0 \r\n") or html_body(message.html_body or "")
    if not body and message.properties.binary_prop_value(_COMPRESSED_RTF):
        raise Unreadable("holds its text only as compressed RTF", "Save it as .eml or as text.")
    names = [attachment.file_name for attachment in message.attachments]  # A message has none.
    encloses_text = any(not name or suffix_of(name) in READ_SUFFIXES for name in names)
    return with_headers(headers, body, None)._replace(encloses_text=encloses_text)
