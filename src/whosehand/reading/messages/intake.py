"""Sets the files that hold messages apart from those that are one text each."""

import re

from whosehand.cleaning.chat_logs import is_chat_log
from whosehand.reading.collector import Collector
from whosehand.reading.labels import Label, Placed
from whosehand.reading.messages.chats import add_chat
from whosehand.reading.messages.mailboxes import MAILBOX_NAME, is_mail, opening
from whosehand.reading.messages.telegram import is_telegram, telegram_messages
from whosehand.reading.messages.whatsapp import whatsapp_messages
from whosehand.reading.names import TABLE_SUFFIXES
from whosehand.reading.problems import Unreadable, parsing
from whosehand.reading.text import decode
lazy from whosehand.reading.messages.post import Post


class Intake:
    def __init__(self, collector: Collector, author: str | None, labels: list[Label]) -> None:
        """`author` overrides what the files' `labels` say."""
        self._collector = collector
        self._author = author
        self._has_rivals = len({label.author for label in labels}) > 1
        self._post: Post | None = None

    def takes_file(self, placed: Placed, label: Label) -> bool:
        """Read the file if it holds mail or a Telegram export."""
        file, collector = placed.file, self._collector
        if file.suffix in TABLE_SUFFIXES - {".json"}:
            return False
        start = opening(file)
        is_empty_mailbox = not start and re.fullmatch(MAILBOX_NAME, file.path.name)
        if is_empty_mailbox or is_mail(file, start):
            self._post = self._post or Post(collector)
            is_given = self._author is not None or collector.request.label_pattern is not None
            self._post.take(placed, self._folder(placed, label), is_given)
        elif is_telegram(start):
            text, encoding = decode(collector.read(file), collector.request.encoding)
            with parsing("a Telegram export"):
                said = telegram_messages(text)
            add_chat(file.name, said, self._folder(placed, label), encoding, collector)
        else:
            return False
        return True

    def takes_text(self, placed: Placed, label: Label, text: str, encoding: str | None) -> bool:
        """Read the file's text if it is a WhatsApp chat, and refuse any other chat."""
        if said := whatsapp_messages(text):
            add_chat(placed.file.name, said, self._folder(placed, label), encoding, self._collector)
        elif is_chat_log(text):
            raise Unreadable(
                "is a chat among several people, in a form that whosehand cannot read",
                "Export it from WhatsApp as text or from Telegram as JSON, or make it a table "
                "with the columns author and text.",
            )
        return bool(said)

    def finish(self) -> None:
        if self._post:
            self._post.deliver()

    def _folder(self, placed: Placed, label: Label) -> str | None:
        """The author that a folder names. File names do not: "Re_ lunch" is a subject."""
        is_among_folders = self._has_rivals and label.author == placed.file.path.parent.name
        return self._author or (label.author if label.is_certain or is_among_folders else None)
