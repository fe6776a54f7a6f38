"""The text of one file."""

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.formats import Extracted, extract
from whosehand.reading.messages.mailboxes import is_mail, raw_messages, read_mail
from whosehand.reading.places import File
from whosehand.reading.text import DAMAGED_UTF8

_LOST_CHARACTERS = Finding(
    "encoding",
    "warning",
    "U+FFFD stands for characters that were lost, or for entities that only a DTD defines: {}.",
    "Write the characters in those places.",
)


def read_document(file: File, collector: Collector) -> Extracted:
    data = collector.read(file)
    if is_mail(file, data):
        # A table or a PAN problem has named the author already.
        encoding = collector.request.encoding
        mails = [read_mail(raw, encoding) for _, raw in raw_messages(file, collector)]
        return Extracted("\n\n".join(mail.body for mail in mails), mails[0].encoding)
    text, encoding, _ = read = extract(data, file.suffix, collector.request.encoding)
    collector.note_encoding(file.name, encoding)
    if "\ufffd" in text and encoding != DAMAGED_UTF8:
        collector.remark(_LOST_CHARACTERS, file.name)
    return read
