"""Documents' names, short enough for a headline or an axis."""

import re
from collections.abc import Sequence
from os.path import commonprefix


def short_names(documents: Sequence[str]) -> list[str]:
    """Without the folders that all share, and without ".txt" where names stay distinct."""
    shared = commonprefix(list(documents))
    cut = max(shared.rfind("/"), shared.rfind("\\")) + 1
    names = [document[cut:] or document for document in documents]
    stems = [re.sub(r"(?i)(?<=.)\.txt$", "", name) for name in names]
    return stems if len(set(stems)) == len(set(names)) else names


def clipped(name: str, most: int) -> str:
    """Cut in the middle, since names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-((most - 1) // 2) :]}"
