"""Documents' names, short enough for a headline or an axis."""

import re
from collections.abc import Sequence


def short_names(documents: Sequence[str]) -> list[str]:
    """Without the folders that all share, and without ".txt" where names stay distinct."""
    cut = len(shared_folder(documents))
    names = [document[cut:] for document in documents]
    stems = [re.sub(r"(?i)(?<=.)\.txt$", "", name) for name in names]
    return stems if len(set(stems)) == len(set(names)) else names


def shared_folder(documents: Sequence[str]) -> str:
    first, last = min(documents, default=""), max(documents, default="")  # all lie between
    folders = [first[: slash.end()] for slash in re.finditer(r"[/\\](?=.)", first)]
    return max(filter(last.startswith, folders), default="")


def clipped(name: str, most: int) -> str:
    """Cut in the middle, since names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-((most - 1) // 2) :]}"
