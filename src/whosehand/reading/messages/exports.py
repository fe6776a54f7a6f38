"""What lies beside messages in an export, and is no text of the corpus."""

from whosehand.corpus import Finding
from whosehand.reading.collector import Collector
from whosehand.reading.labels import Placed

_ATTACHMENTS = Finding(
    "skipped", "note", "Skipped, as attachments of a chat: {}.", "To have one read, move it out."
)


def without_attachments(files: list[Placed], collector: Collector) -> list[Placed]:
    """A chat's export is a folder or a zip, which also holds the documents that were sent."""
    chats = {(p.file.place, p.file.path) for p in files if _heads_an_export(p)}
    folders = {(place, path.parent) for place, path in chats}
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
    if name == "result.json":
        return folder.startswith(("ChatExport", "DataExport"))
    is_whatsapp = name == "_chat.txt" or ("WhatsApp" in name and name.endswith(".txt"))
    return is_whatsapp and ("WhatsApp" in folder or folder.endswith(".zip"))
