"""Telegram's JSON export, of one chat or of a whole account."""

import json
import re
from typing import Any

from whosehand.reading.messages.chats import Said

_NOT_WRITTEN = ("blockquote", "expandable_blockquote", "pre")


def is_telegram(start: bytes) -> bool:
    is_account = re.match(rb'\W*about"\s*:\s*"[^"]*Telegram', start)
    is_chat = re.search(rb'"messages"\s*:\s*\[\s*\{[^{}]*"type"\s*:\s*"(message|service)"', start)
    return start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{") and bool(is_account or is_chat)


def telegram_messages(text: str) -> list[Said]:
    export = json.loads(text.lstrip("\ufeff"))
    lists = (export.get(key, {}).get("list", []) for key in ("chats", "left_chats"))
    chats = [export, *(chat for listed in lists for chat in listed)]
    names: dict[str, str] = {}
    taken = set()
    said = []
    for message in (message for chat in chats for message in chat.get("messages", [])):
        if message.get("type") != "message" or message.keys() & {"forwarded_from", "via_bot"}:
            continue
        account = str(message.get("from_id") or message.get("from"))
        if account not in names:
            # Two people may go by one name, and a deleted account has none.
            name = message.get("from") or account
            names[account] = f"{name} ({account})" if name.casefold() in taken else name
            taken.add(name.casefold())
        day = str(message.get("date", ""))[:10]
        said.append(Said(names[account], day, _text(message.get("text"))))
    return said


def _text(text: Any) -> str:
    if not isinstance(text, list):
        return str(text or "")
    return "".join(
        part if isinstance(part, str) else "" if part["type"] in _NOT_WRITTEN else part["text"]
        for part in text
    )
