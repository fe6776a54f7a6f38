"""Which files hold mail, and the messages in each."""

import re
from collections.abc import Iterator

from whosehand.reading.collector import Collector
from whosehand.reading.places import File
from whosehand.reading.problems import OLD_OFFICE

INBOX = (
    r"inbox|junk|spam|posteingang|boîte de réception|bandeja de entrada|posta in arrivo|входящие"
    r"|受信(トレイ|箱)?|收件箱"
)
SENT = (
    r"_?sent( ?_?(items|mail|messages))?|gesendet\w*( \w+)?|(éléments |messages )?envoyés"
    r"|((elementos|itens) )?enviados|posta inviata|отправленные|送信済み\w*|已发送\w*"
)
MAILBOX_NAME = (
    r"(?i)\..*|.*\.(mbox|sbd)|cur|new|e?-?mails?|maildir|mailbox(es)?|messages|takeout|all mail"
    rf"|outbox|drafts|archives?|trash|deleted[ _]items|all_documents|{INBOX}|{SENT}"
)
_HEADER_BLOCK = rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+"
_MACHINE_HEADER = rb"(?im)^(?:received|message-id|mime-version|content-type|return-path):"
# The line that opens a message in an mbox, with its sender and time (RFC 4155).
_POSTMARK = re.compile(rb"From \S*.{0,200}? \d{1,2}:\d\d")
_SNIFFED = 1 << 15


def is_mail(file: File, start: bytes) -> bool:
    """By its extension or its headers. A Maildir's files and many mailboxes have no extension."""
    if file.suffix in (".eml", ".emlx", ".mbox", ".mbx"):
        return True
    if start.startswith(OLD_OFFICE):
        return file.suffix == ".msg"
    start = start[:_SNIFFED].removeprefix(b"\xef\xbb\xbf")
    has_postmark = _POSTMARK.match(start) is not None
    headers = re.match(_HEADER_BLOCK, start.partition(b"\n")[2] if has_postmark else start)
    if not headers or not re.search(rb"(?im)^from:", headers[0]):
        return False
    # Headers that a person typed or pasted above a text do not make it MIME.
    return has_postmark or file.suffix != ".txt" or bool(re.search(_MACHINE_HEADER, headers[0]))


def opening(file: File) -> bytes:
    with file.open() as stream:
        return stream.read(_SNIFFED)


def raw_messages(file: File, collector: Collector) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each message. A mailbox is never held in memory whole."""
    if not _POSTMARK.match(opening(file).lstrip(b"\xef\xbb\xbf\r\n")):
        data = collector.read(file)
        if file.suffix == ".emlx" and (size := re.match(rb"(\d{1,12}) *\n", data)):
            data = data[size.end() : size.end() + int(size[1])]
        yield file.name, data
        return
    collector.record(file)
    with file.open() as stream:
        for number, data in enumerate(_split(stream), 1):
            is_the_file = (number, file.suffix) == (1, ".eml")
            yield file.name if is_the_file else f"{file.name}#{number}", data


def _split(lines: Iterator[bytes]) -> Iterator[bytes]:
    """The standard library's `mailbox` takes only paths on disk, and splits at any "From "."""
    next(line for line in lines if b"From " in line)
    message = bytearray()
    for line in lines:
        if line.startswith(b"From ") and _POSTMARK.match(line):
            following = next(lines, b"")
            if re.match(rb"[!-9;-~]+:", following):
                yield bytes(message)
                message.clear()
                line = b""
            line += following
        elif line.startswith(b">") and line.lstrip(b">").startswith(b"From "):
            line = line[1:]
        message += line
    yield bytes(message)
