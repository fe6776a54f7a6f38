"""Text that comes with a document without being part of it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from whosehand.cleaning.cues import holds
from whosehand.cleaning.markup import URL_MASK

EDGE_LINES = 4
"""How many lines at each end of a text may be a heading or a signature."""
_LONG_LINE = 40
_SURE_REPEATS = 10

_GUTENBERG = (
    r"(?im)^[ \t]*(?:\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG(?:[^*]{0,300}\*{3}|.*)"
    r"|\*END\*? ?THE SMALL PRINT.*"
    r"|(?P<end>\*{3} ?END OF (?:THE |THIS )?PROJECT GUTENBERG.*"
    # Without the asterisks it must go on to a title, since a sentence may open in the same way.
    r"|(?-i:E)ND OF (?:THE |THIS )?PROJECT GUTENBERG(?:-tm| of Australia)?"
    r"(?:['’]s (?-i:[^a-z])| (?:e-?book|e-?text|edition)(?: of\b|\b(?! (?-i:[a-z])))"
    r"|.*, by |\W*$).*))"
)


_CREDIT = (
    r"(?i)\s*(?:(?:this )?e-?(?:text|book|file) (?:was )?)?"
    r"(?:produced|prepared|transcribed|scanned|digiti[sz]ed|proofread) (?:by|from|for)\b"
    r".{0,200}(?:\n.{1,100}){0,5}(?=\n\s*\n)"
    r"|\s*(?:note: project gutenberg|transcriber.s notes?:).{0,300}(?:\n.{1,100}){0,12}(?=\n\s*\n)"
)


def _gutenberg_markers(text: str) -> list[re.Match[str]]:
    is_named = holds(text, ("GUTENBERG", "Gutenberg"))
    return list(re.finditer(_GUTENBERG, text)) if is_named else []


def _books(text: str) -> list[tuple[int, int]]:
    """Where the books lie between Project Gutenberg's markers, if there are any."""
    books = []
    start: int | None = 0
    for marker in _gutenberg_markers(text):
        if marker["end"] and start is not None:
            books.append((start, marker.start()))
        start = None if marker["end"] else marker.end()
    return books if start is None else [*books, (start, len(text))]


def without_gutenberg(text: str) -> str:
    """Drop Project Gutenberg's header and licence, also of several books joined or part of one."""
    books = _books(text)
    if books == [(0, len(text))]:
        return text
    return "\n\n".join(text[start:end].strip("\n") for start, end in books) + "\n"


def gutenberg_wrapping(text: str) -> list[tuple[int, int]]:
    if (books := _books(text)) == [(0, len(text))]:
        return []
    edges = [0, *(edge for book in books for edge in book), len(text)]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def gutenberg_credits(text: str) -> Iterator[tuple[int, int]]:
    """The volunteers' paragraphs that open a book, such as "Produced by ..."."""
    for marker in _gutenberg_markers(text):
        done = marker.end()
        while not marker["end"] and (credit := re.compile(_CREDIT).match(text, done)):
            yield credit.span()
            done = credit.end()


def without_credits(text: str) -> str:
    for start, end in reversed(list(gutenberg_credits(text))):
        text = text[:start] + text[end:]
    return text


def without_signature(text: str) -> str:
    """Drop a closing e-mail signature: a line of two hyphens and the few short lines below."""
    return re.sub(r"\n-- ?(?:\n.{1,80}){1,6}\s*\Z", "\n", text)


def line_key(line: str) -> str:
    """What stays the same when a line is repeated."""
    line = line.strip().lower()
    is_tidy = line.isprintable() and "  " not in line  # which is quicker to tell than to ensure
    return line if is_tidy else " ".join(line.split())


def repeated_lines(texts: Iterable[str]) -> set[str]:
    """The keys of the lines that recur in a fifth of one author's texts, and in two at least."""
    keyed = [[*filter(None, map(line_key, text.split("\n")))] for text in dict.fromkeys(texts)]
    counts = Counter(key for keys in keyed for key in set(keys))
    recurring = {key for key, count in counts.items() if count > 1}
    at_edges, anywhere = Counter[str](), Counter[str]()
    for keys in keyed:
        if not recurring.isdisjoint(keys) and not _is_copy(keys, counts):
            at_edges.update({*keys[:EDGE_LINES], *keys[-EDGE_LINES:]})
            anywhere.update(key for key in recurring.intersection(keys) if len(key) >= _LONG_LINE)
    needed = min(max(2, len(keyed) / 5), _SURE_REPEATS)
    # Within a text, a short line such as "Yes." recurs by chance, and a passage may be reused once.
    repeated = {key for key, count in at_edges.items() if count >= needed}
    repeated |= {key for key, count in anywhere.items() if count >= max(needed, 3)}
    return repeated - {URL_MASK}


def _is_copy(keys: list[str], counts: Counter[str]) -> bool:
    """Two versions of one text share their lines too, and must not erase each other."""
    shared = [key for key in keys if counts[key] >= 2]
    paired, size = sum(len(key) for key in shared if counts[key] == 2), sum(map(len, keys))
    return paired > 0.6 * size or sum(map(len, shared)) > 0.9 * size


def without_lines(text: str, keys: Collection[str]) -> str:
    if not keys:
        return text
    kept: list[str] = []
    dropped = False
    for line in text.split("\n"):
        key = line_key(line)
        if key in keys:
            dropped = True
        elif key or not dropped or (kept and kept[-1].strip()):
            # The gap that a dropped line leaves would still show where it stood.
            kept.append(line)
            dropped = False
    return "\n".join(kept)
