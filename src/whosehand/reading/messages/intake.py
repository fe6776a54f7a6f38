"""Sets the files that hold messages apart from those that are one text each."""

import re

from whosehand.cleaning.chat_logs import is_chat_log
from whosehand.reading.collector import Collector
from whosehand.reading.labels import Label, Placed
from whosehand.reading.messages.chats import add_chat
from whosehand.reading.messages.mailboxes import MAILBOX_NAME, is_mail, opening
from whosehand.reading.messages.printouts import Printouts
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
        self._is_given = author is not None or collector.request.label_pattern is not None
        self._has_rivals = len({label.author for label in labels}) > 1
        self._post: Post | None = None
        self._printouts = Printouts(collector)

    def takes_file(self, placed: Placed, label: Label) -> bool:
        """Read the file if it holds mail or a Telegram export."""
        file, collector = placed.file, self._collector
        if file.suffix in TABLE_SUFFIXES - {".json"}:
            return False
        start = opening(file)
        is_empty_mailbox = not start and re.fullmatch(MAILBOX_NAME, file.path.name)
        if is_empty_mailbox or is_mail(file, start):
            self._post = self._post or Post(collector)
            self._post.take(placed, self._folder(placed, label), self._is_given)
        elif is_telegram(start):
            text, encoding = decode(collector.read(file), collector.request.encoding)
            with parsing("a Telegram export"):
                said = telegram_messages(text)
            add_chat(file.name, said, self._folder(placed, label), encoding, collector)
        else:
            return False
        return True

    def takes_text(self, placed: Placed, label: Label, text: str, encoding: str | None) -> bool:
        """Read a WhatsApp chat, refuse any other, and skip a printout of a received mail."""
        folder, name = self._folder(placed, label), placed.file.name
        if said := whatsapp_messages(text):
            add_chat(name, said, folder, encoding, self._collector)
            return True
        if is_chat_log(text):
            raise Unreadable(
                "is a chat among several people, in a form that whosehand cannot read",
                "Export it from WhatsApp as text or from Telegram as JSON, or make it a table "
                "with the columns author and text.",
            )
        is_vouched_for = self._is_given or self._collector.request.role == "questioned"
        if folder is None or is_vouched_for:
            return False
        return self._printouts.skips(placed.file, text, folder)

    def finish(self) -> None:
        self._collector.findings += self._printouts.findings()
        if self._post:
            self._post.deliver()

    def _folder(self, placed: Placed, label: Label) -> str | None:
        """The author that a folder names. File names do not: "Re_ lunch" is a subject."""
        is_among_folders = self._has_rivals and label.author == placed.file.path.parent.name
        return self._author or (label.author if label.is_certain or is_among_folders else None)
