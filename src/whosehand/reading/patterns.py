"""Authors and works, from --label-pattern."""

import re
from collections.abc import Sequence

lazy import regex

from whosehand.errors import OptionError
from whosehand.reading.labels import Label, Placed
from whosehand.reading.names import stem_of
from whosehand.reading.text import normalised


def labels_by_pattern(files: Sequence[Placed], pattern: str) -> list[Label]:
    try:
        compiled = regex.compile(_expression(normalised(pattern)))
    except regex.error as error:
        raise OptionError(
            f"--label-pattern {pattern!r} is not valid: {error}.", "label_pattern"
        ) from error
    if not compiled.groups:
        raise OptionError(
            f"--label-pattern {pattern!r} does not mark the author. Write {{author}} where the "
            "name stands, as in '{title} - {author}', or put a group in a regular expression.",
            "label_pattern",
        )
    unmatched = Label(doubt="does not match --label-pattern", remedy="Rename it or the pattern.")
    labels = []
    for placed in files:
        name = normalised("/".join(placed.parts) if "/" in pattern else placed.parts[-1])
        tries = [stem_of(name), name]
        if "/" in pattern:
            tries += [stem_of(placed.file.name), placed.file.name]
        try:
            match = next(filter(None, (compiled.search(text, timeout=1) for text in tries)), None)
        except TimeoutError as error:
            raise OptionError(
                f"--label-pattern {pattern!r} is too slow. Simplify it.", "label_pattern"
            ) from error
        author = match and match["author" if "author" in compiled.groupindex else 1]
        work = match.groupdict().get("work") if match else None
        labels.append(Label(author, work, is_certain=True) if author else unmatched)
    return labels


def _expression(pattern: str) -> str:
    """A template such as "{title} - {author}" as a regular expression."""
    if "{author}" not in pattern:
        return pattern
    pieces = []
    for piece in re.split(r"(\{\w*\}|\*)", pattern):
        if piece in ("{author}", "{work}"):
            pieces.append(f"(?P<{piece[1:-1]}>[^/]+?)")
        else:
            pieces.append("[^/]*?" if re.fullmatch(r"\{\w*\}|\*", piece) else re.escape(piece))
    return f"(?:^|/){''.join(pieces)}$"
