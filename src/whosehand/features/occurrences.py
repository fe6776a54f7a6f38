"""Where a counted n-gram stands in a text, so that it can be shown in context."""

lazy from itertools import islice

lazy import regex

from whosehand.arrays import Array
from whosehand.features.counting import key_bytes, readable
from whosehand.features.letters import lacks_spaces
from whosehand.features.spec import NgramSpec

_MOST = 20
_LETTER = r"[\p{L}\p{M}]"


def occurrences(
    text: str, spec: NgramSpec, keys: Array, feature: int
) -> tuple[str, list[tuple[int, int]]]:
    """The text, and the first few spans of `keys[feature]`, widened to whole characters."""
    key = keys[feature : feature + 1]
    if spec.unit == "byte":
        data = text.encode("utf-8", "replace")
        found = islice(regex.finditer(regex.escape(key_bytes(key, spec.n)[0]), data), _MOST)
        return text, [
            (_characters(data, match.start() + 1) - 1, _characters(data, match.end()))
            for match in found
        ]
    pattern = _pattern(readable(key, spec)[0], spec, spaced=not lacks_spaces(text))
    return text, [match.span() for match in islice(regex.finditer(pattern, text), _MOST)]


def _characters(data: bytes, end: int) -> int:
    """How many characters begin before a byte offset."""
    return len(data[:end].decode("utf-8", "replace"))


def _pattern(ngram: str, spec: NgramSpec, spaced: bool) -> str:
    if spec.unit == "char" and spec.position == "any":
        return regex.escape(ngram)
    begins, ends = (f"(?<!{_LETTER})", f"(?!{_LETTER})") if spaced else ("", "")
    body = r"[^\p{L}\p{M}]*".join(map(regex.escape, ngram.split(" ")))
    before, after = {
        "any": (begins, ends),
        "initial": (begins, ""),
        "final": ("", ends),
        "medial": (f"(?<={_LETTER})", f"(?={_LETTER})"),
        "word": ("", ""),
    }[spec.position]
    return f"(?fi){before}{body}{after}"
