"""What lies beside messages in an export, and is no text of the corpus."""

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.labels import Placed

_TELEGRAM, _TELEGRAM_FOLDERS = "result.json", ("files", "contacts")
_ATTACHMENTS = Finding(
    "skipped", "note", "Skipped, as attachments of a chat: {}.", "To have one read, move it out."
)


def without_attachments(files: list[Placed], collector: Collector) -> list[Placed]:
    """A chat's export is a folder or a zip, which also holds the documents that were sent."""
    chats = {(p.file.place, p.file.path) for p in files if _heads_an_export(p)}
    folders = {(place, path.parent) for place, path in chats}
    # Whatever a Telegram export has been renamed to, the folders in it keep their names.
    exports = [(p.file.place, p.file.path.parent) for p in files if p.file.path.name == _TELEGRAM]
    folders |= {(place, path / name) for place, path in exports for name in _TELEGRAM_FOLDERS}
    if not folders:
        return files
    kept = []
    for placed in files:
        place, path = placed.file.place, placed.file.path
        is_inside = any((place, above) in folders for above in path.parents)
        if is_inside and (place, path) not in chats and placed.root is not placed.file:
            collector.remark(_ATTACHMENTS, placed.file.name)
        else:
            kept.append(placed)
    return kept


def _heads_an_export(placed: Placed) -> bool:
    name, folder = placed.file.path.name, placed.file.parent.name.rstrip("/").rpartition("/")[2]
    if name == _TELEGRAM:
        return folder.startswith(("ChatExport", "DataExport"))
    is_whatsapp = name == "_chat.txt" or ("WhatsApp" in name and name.endswith(".txt"))
    return is_whatsapp and ("WhatsApp" in folder or folder.endswith(".zip"))
