"""Documents' names, short enough for a headline or an axis."""

import re
from collections.abc import Sequence


def short_names(documents: Sequence[str]) -> list[str]:
    """Without the folders that all share, and without ".txt" where names stay distinct."""
    first, last = min(documents), max(documents)  # whatever these two share, all do
    folders = [end.end() for end in re.finditer(r"[/\\](?=.)", first)]
    cut = max((end for end in folders if last.startswith(first[:end])), default=0)
    names = [document[cut:] for document in documents]
    stems = [re.sub(r"(?i)(?<=.)\.txt$", "", name) for name in names]
    return stems if len(set(stems)) == len(set(names)) else names


def clipped(name: str, most: int) -> str:
    """Cut in the middle, since names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-((most - 1) // 2) :]}"
