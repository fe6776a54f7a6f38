"""One e-mail: who sent it, what it answers, and its body as plain text."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses
from typing import NamedTuple

from whosehand.cleaning.replies import RULE, opening_headers
from whosehand.reading.names import READ_SUFFIXES, suffix_of
from whosehand.reading.text import decode, normalised
lazy from whosehand.reading.formats.html import page_text

_OPEN, _CLOSE = "\ue000", "\ue001"  # For private use: they stand for a quotation's tags.
_ENDLESS_PARAMETERS = rb"(?im)^content-(?:type|disposition):(?:.|\n[ \t]){4000}"
_RECIPIENTS = ("to", "cc", "bcc", "delivered-to", "x-original-to", "envelope-to")
_NO_REPLY = r"(?i)(?<![a-z])(?:no|do[._-]?not)[._-]?reply[^@]{0,64}@"
_BRACKETED = r'("[^"<>]*"\s*|[^<>,]*)<([^<>\s]+)>'
_BLOCKQUOTE = r"(?i)<(/?)blockquote\b[^<>]*>"
_INDENTATION = r"(?i)border: ?none|webkit-indent"  # What a mail program's "indent" button writes.


class Mail(NamedTuple):
    sender: str | None
    """The address in lower case, or the name where there is no address."""
    sender_name: str
    recipients: dict[str, str]
    """Their addresses, with any names."""
    subject: str
    id: str | None
    answers: tuple[str, ...]
    """The ids of earlier messages in its thread."""
    body: str
    encoding: str | None
    is_automatic: bool
    """A bounce, a notice of absence or the like (RFC 3834), or mail from a no-reply address."""
    encloses_text: bool = False
    """Whether another message or a document is attached."""
    labels: tuple[str, ...] = ()
    """Gmail's, which stand for its folders."""


def parse_mail(data: bytes, encoding: str | None) -> Mail:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = decode(data)[0].encode()
    if re.search(_ENDLESS_PARAMETERS, data):
        raise ValueError("The standard library takes the square of a header's length to split it.")
    # The default policy, compat32, leaves headers unparsed and is several times as fast.
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    parts = [_text(part, encoding) for part in _body_parts(message)]
    body = "\n\n".join(text for text, _ in parts)
    mail = with_headers(message, body, parts[0][1] if parts else None)
    return mail._replace(encloses_text=any(map(_is_enclosed_text, message.walk())))


def with_headers(headers: Message, body: str, encoding: str | None) -> Mail:
    name, address = _sender(headers)
    ids = re.findall(r"<[^<>\s]+>", _header(headers, "message-id"))
    earlier = f"{_header(headers, 'references')} {_header(headers, 'in-reply-to')}"
    body = normalised(body).strip("\n").rstrip()
    if body.startswith(">") and "\n" not in body:
        body += "\n>"  # A lone line would pass for a text that has lost its line ends.
    return Mail(
        address.lower() if "@" in address else _header(headers, "from").strip('" ') or None,
        _decoded_words(name),
        {to.lower(): _decoded_words(n) for n, to in _addresses(headers, *_RECIPIENTS)[::-1]},
        _header(headers, "subject"),
        ids[0] if ids else None,
        tuple(re.findall(r"<[^<>\s]+>", earlier)),
        # Headers at the top of a body are a forwarded message's, and not this one's own.
        f"{RULE}\n{body}" if opening_headers(body) else body,
        encoding,
        _header(headers, "auto-submitted").lower().startswith("auto-")
        or bool(re.search(_NO_REPLY, address)),
        labels=tuple(map(str.strip, _header(headers, "x-gmail-labels").split(","))),
    )


def _sender(headers: Message) -> tuple[str, str]:
    """A mailing list may send all its members' mail from its own address, as "Ana via List"."""
    senders = _addresses(headers, "from")
    if " via " in _header(headers, "from"):
        own = {address.lower() for _, address in senders + _addresses(headers, "to")}
        members = _addresses(headers, "x-original-from") + _addresses(headers, "reply-to")
        members += _addresses(headers, "cc")[-1:] if "list-id" in headers else []
        senders = [member for member in members if member[1].lower() not in own] or senders
    # It holds one sender, so a comma is part of the name even without quotation marks.
    elif senders and (whole := re.fullmatch(r'([^<>"@]+)<[^<>]+>', _header(headers, "from"))):
        return whole[1].strip(), senders[0][1]
    return senders[0] if senders else ("", "")


def html_body(markup: str) -> str:
    """As a plain-text mail would have it, with ">" before each quoted line."""
    are_quotations: list[bool] = []

    def marked(tag: re.Match[str]) -> str:
        if tag[1]:
            return f"<div>{_CLOSE}</div>" if are_quotations and are_quotations.pop() else "</div>"
        is_cited = re.search(r"(?i)cite|_quote", tag[0])
        are_quotations.append(bool(is_cited or not re.search(_INDENTATION, tag[0])))
        return f"<div>{_OPEN}</div>" if are_quotations[-1] else "<div>"

    markup = re.sub(_BLOCKQUOTE, marked, markup)
    markup = re.sub(
        r"(?i)<div\b[^<>]*(?:gmail_|moz-|id=\"?(?:AppleMail)?)signature[^<>]*>",
        r"\g<0><div>--</div>",
        markup,
    )
    lines, depth = [], 0
    for line in page_text(markup).split("\n"):
        if line in (_OPEN, _CLOSE):
            depth = max(depth + (1 if line == _OPEN else -1), 0)
        else:
            lines.append(f"> {line}" if depth else line)
    return re.sub(r"(?m)^--(?:\n+--\s?)*$", "-- ", "\n".join(lines))


def _body_parts(part: Message) -> list[Message]:
    """The parts that a mail program would show as text: no attachment, and one of alternatives."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return []
    if not kind.startswith("multipart/") or not part.is_multipart():
        return [part] if kind in ("text/plain", "text/html") else []
    children = [_body_parts(child) for child in part.get_payload() if isinstance(child, Message)]
    if kind == "multipart/alternative":
        filled = [parts for parts in children if any(_bytes(p).strip() for p in parts)]
        return min(filled, key=lambda parts: parts[0].get_content_subtype() != "plain", default=[])
    return [part for parts in children for part in parts]


def _is_enclosed_text(part: Message) -> bool:
    name = _decoded_words(part.get_filename() or "")
    return part.get_content_type() == "message/rfc822" or suffix_of(name) in READ_SUFFIXES


def _bytes(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _text(part: Message, encoding: str | None) -> tuple[str, str]:
    text, used = decode(_bytes(part), encoding, part.get_content_charset())
    if part.get_content_subtype() == "html":
        return html_body(text), used
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(normalised(text), str(part.get_param("delsp")).lower() == "yes"), used
    return text, used


def _unflowed(text: str, drops_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on, and a leading space is padding."""
    pieces: list[str] = []
    runs_on, depth = False, 0
    for line in text.split("\n"):
        content = line.lstrip(">")
        marks = len(line) - len(content)
        content = content.removeprefix(" ")
        if not runs_on or marks != depth or content == "-- ":
            pieces.append("\n" + ">" * marks + " " * bool(marks))
        runs_on, depth = content.endswith(" ") and content != "-- ", marks
        pieces.append(content[:-1] if runs_on and drops_space else content)
    return "".join(pieces)[1:]


def _addresses(headers: Message, *names: str) -> list[tuple[str, str]]:
    """Those in angle brackets come first: they are sure, even after a name with a bare comma."""
    bracketed, rest = [], []
    for value in _values(headers, *names):
        bracketed += (found := re.findall(_BRACKETED, value[:9999]))
        rest += re.sub(_BRACKETED, "", value[:9999]).split(",") if found else [value]
    bare = [pair for part in rest for pair in getaddresses([part]) if "@" in pair[1]]
    return [(name.strip('" \r\n\t'), address) for name, address in bracketed] + bare


def _values(headers: Message, *names: str) -> list[str]:
    """Bytes outside ASCII stand in a header as surrogates, and are UTF-8 by RFC 6532."""
    values = (str(value) for name, value in headers.raw_items() if name.lower() in names)
    return [value.encode("utf-8", "surrogateescape").decode("utf-8", "replace") for value in values]


def _header(headers: Message, name: str) -> str:
    return " ".join(_decoded_words("".join(_values(headers, name)[:1])).split())


def _decoded_words(value: str) -> str:
    if "=?" not in value:
        return value
    try:
        # decode_header escapes what stands between the encoded words.
        return "".join(
            word
            if isinstance(word, str)
            else word.decode(charset or "raw-unicode-escape", "replace")
            for word, charset in decode_header(value[:9999])
        )
    except HeaderParseError, LookupError:
        return value
