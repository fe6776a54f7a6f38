"""Numbers, lists and names, in the words of a result or a message."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import overload

# Control characters, and the bidirectional overrides that can reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@overload
def percent(probability: float) -> str: ...
@overload
def percent(probability: float | None) -> str | None: ...
def percent(probability: float | None) -> str | None:
    """An estimate, rounded down so that it never seems to reach a threshold, or certainty."""
    if probability is None:
        return None
    if 0.01 <= probability <= 0.99:
        return f"{int(100 * probability + 1e-9)}%"
    return ">99%" if probability > 0.99 else "<1%"


def number(value: float | None, form: str) -> str | None:
    return None if value is None else format(value, form)


def rounded(value: float, figures: int = 2) -> str:
    """To so many significant figures, and with no exponent however large it is."""
    return f"{float(f'{value:.{figures}g}'):,.15g}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[object], most: int = 10) -> str:
    """The first few names, and how many more there are. Parts of one file name it once."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    shown, last = [], ""
    for name in map(str, names[:most]):
        file, _, part = name.rpartition("#")
        shown.append(f"#{part}" if file and file == last and part.isdecimal() else name)
        last = file
    return ("; " if any(", " in name for name in shown) else ", ").join(shown) + more


def joined(parts: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey instead of show."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def short_names(documents: Sequence[str]) -> list[str]:
    """Without the folders that all share, and without ".txt" where names stay distinct."""
    cut = len(shared_folder(documents))
    names = [document[cut:] for document in documents]
    stems = [re.sub(r"(?i)(?<=.)\.txt(?=$|#\d+$)", "", name) for name in names]
    return stems if len(set(stems)) == len(set(names)) else names


def bare_names(documents: Sequence[str]) -> list[str]:
    """As `short_names`, and with no folder at all where the file's own name is unique."""
    names = short_names(documents)
    bare = [re.sub(r".*[/\\](?=.)", "", name) for name in names]
    uses = Counter([*bare, *(name for name, own in zip(names, bare, strict=True) if name != own)])
    return [own if uses[own] == 1 else name for name, own in zip(names, bare, strict=True)]


def shared_folder(documents: Sequence[str]) -> str:
    first, last = min(documents, default=""), max(documents, default="")  # all lie between
    folders = [first[: slash.end()] for slash in re.finditer(r"[/\\](?=.)", first)]
    return max(filter(last.startswith, folders), default="")


def clipped(name: str, most: int) -> str:
    """Cut in the middle, since names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-((most - 1) // 2) :]}"


def language_tag(texts: Sequence[str]) -> str:
    """Only Japanese is told, by its kana, since only it shares characters that it draws apart."""
    return "ja" if any(re.search("[ぁ-ん]", text[:1000]) for text in texts[:20]) else ""
