"""Authors' own names in their texts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from whosehand.cleaning.boilerplate import EDGE_LINES
from whosehand.cleaning.cues import holds
from whosehand.cleaning.layout import is_unspaced

_SAMPLE = 2_000_000
_SIGNATURE_WORDS = 3
_SEPARATORS = r"[\s_.,-]"


def own_names(texts: Mapping[str, Sequence[str]]) -> dict[str, set[str]]:
    """How each author's label is spelled in their own texts, ordinary words left out.

    The label "sehovac" finds "Šehovac", and "JaneAusten" finds "Jane Austen" and "AUSTEN".
    """
    found = {author: _spellings(author, own) for author, own in texts.items()}
    if not any(found.values()):
        return {}
    words = _common_words([text for own in texts.values() for text in own])
    names = {
        author: {name for name, count in counts.items() if not _is_ordinary(name, count, words)}
        for author, counts in found.items()
    }
    return {author: spellings for author, spellings in names.items() if spellings}


def _spellings(label: str, texts: Sequence[str]) -> Counter[str]:
    # An address names its owner before the @. The rest is everybody's: "Org", "COM".
    label = label.partition("@")[0] or label
    parts = [part for part in re.split(f"{_SEPARATORS}+|(?<=[a-z])(?=[A-Z])", label) if part]
    letters = [letter for letter in label if letter.isalpha()]
    if len(letters) < (2 if letters and is_unspaced(letters[0]) else 3):
        return Counter()
    # The whole name in either order, or the family name alone.
    orders = [parts, parts[1:] + parts[:1], parts[-1:] + parts[:-1]]
    family = parts[0] if "," in label else parts[-1]
    if len(family) >= 3 and family.isalpha():
        orders.append([family])
    # A plain search rules most texts out, many times as fast as the pattern would.
    initials = _variants(family[0].lower())
    texts = [
        text
        for text in texts
        if (family.lower() in text.lower() if text.isascii() else holds(text, initials))
    ]
    if not texts:
        return Counter()
    forms = (f"{_SEPARATORS}{{0,3}}".join(map(_any_accents, order)) for order in orders)
    pattern = re.compile("|".join(dict.fromkeys(forms)))
    return Counter(
        match[0]
        for text in texts
        for match in pattern.finditer(text)
        if _stands_alone(match) and (not match[0].islower() or _is_handle(match[0]))
    )


def _is_handle(name: str) -> bool:
    return "_" in name or any(character.isdigit() for character in name)


def _any_accents(part: str) -> str:
    return "".join(f"[{re.escape(_variants(letter))}]" for letter in part.lower())


def _variants(letter: str) -> str:
    return _accented().get(letter, "") + letter + letter.upper()


@cache
def _accented() -> dict[str, str]:
    variants = {"d": "đĐ", "l": "łŁ", "o": "øØ", "i": "ı"}
    for letter in map(chr, range(0xC0, 0x220)):
        base = unicodedata.normalize("NFD", letter)[0].lower()
        variants[base] = variants.get(base, "") + letter
    return variants


def _stands_alone(match: re.Match[str]) -> bool:
    start, end = match.span()
    neighbours = match.string[max(start - 1, 0) : start] + match.string[end : end + 1]
    return is_unspaced(match[0][0]) or not any(
        unicodedata.category(character)[0] in "LMN" and not is_unspaced(character)
        for character in neighbours
    )


def _common_words(texts: Sequence[str]) -> Counter[str]:
    size = _SAMPLE // len(texts) + 1
    words = Counter[str]()
    for word, count in Counter(" ".join(text[:size] for text in texts).split()).items():
        words[word.strip(".,;:!?\"'“”‘’()،")] += count
    return words


def _is_ordinary(name: str, count: int, words: Counter[str]) -> bool:
    """An author called Will or Young must not cost everyone those words."""
    if name.lower() == name:
        return words[name] > 3 * count
    return words[name.lower()] >= count


def without_names(text: str, names: tuple[str, ...]) -> str:
    """Drop the names, and the whole of a short line at either end that holds one."""
    if not names or not (pattern := _any_of(names)).search(text):
        return text
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip()]
    edges = {*filled[:EDGE_LINES], *filled[-EDGE_LINES:]} if len(filled) > 1 else set()
    signatures = {index for index in edges if _is_signature(lines[index], pattern)}
    text = "\n".join(line for index, line in enumerate(lines) if index not in signatures)
    kept, start = [], 0
    for match in filter(_stands_alone, pattern.finditer(text)):
        # One space goes with the name, since a double space would mark the place.
        before = text[start : match.start()]
        kept.append(before.removesuffix(" "))
        start = match.end() + (not before.endswith(" ") and text.startswith(" ", match.end()))
    return "".join([*kept, text[start:]])


def _is_signature(line: str, names: re.Pattern[str]) -> bool:
    if not any(map(_stands_alone, names.finditer(line))):
        return False
    rest = names.sub("", line).strip()
    if line.rstrip().endswith((".", "!", "?", '"', "”", "。", "」")) and len(rest) > 1:
        return False
    return len(rest.split()) <= _SIGNATURE_WORDS and len(rest) <= 30


@lru_cache(maxsize=4)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
