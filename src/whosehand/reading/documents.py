"""The text of one file."""

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.formats import Extracted, extract
from whosehand.reading.messages.mailboxes import is_mail, raw_messages
from whosehand.reading.places import File
from whosehand.reading.text import DAMAGED_UTF8
from whosehand.wording import listed
lazy from whosehand.reading.messages.post import read_mail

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
    read = extract(data, file.suffix, collector.request.encoding)
    collector.note_encoding(file.name, read.encoding)
    if "\ufffd" in read.text and read.encoding != DAMAGED_UTF8:
        collector.remark(_LOST_CHARACTERS, file.name)
    if read.scanned_pages:
        collector.remark(_scanned(read.scanned_pages), file.name)
    return read


def _scanned(pages: tuple[int, ...]) -> Finding:
    which = f"Page {pages[0]}" if len(pages) == 1 else f"Pages {listed(pages, 30)}"
    return Finding(
        "scanned_pages",
        "warning",
        f"{which} of {{}} held a picture and little or no text.",
        "If that is scanned writing, run the file through text recognition (OCR).",
    )
