"""Counted words as they are spelt. Counting folds λόγος to λόγοσ, and Straße to strasse."""

import re
from collections import Counter
from collections.abc import Iterable

lazy import regex

from whosehand.arrays import Array
from whosehand.features.counting import readable
from whosehand.features.letters import folded_word
from whosehand.features.spec import NgramSpec

_WORD = r"\p{L}[\p{L}\p{M}]*(?:[\u200c\u200d]\p{L}[\p{L}\p{M}]*)*"


def as_spelt(keys: Array, spec: NgramSpec, texts: Iterable[str]) -> list[str]:
    """Keys as text, each word in small letters as `texts` most often spell it."""
    names = readable(keys, spec)
    if spec.position == "final":
        return [re.sub("σ$", "ς", name) for name in names]
    if spec.unit != "word":
        return names
    spellings = _spellings(texts)
    # A word that the texts lack still ends in Greek's final sigma.
    return [
        " ".join(spellings.get(word) or re.sub("(?<=.)σ$", "ς", word) for word in name.split(" "))
        for name in names
    ]


def _spellings(texts: Iterable[str]) -> dict[str, str]:
    written: Counter[str] = Counter()
    for text in texts:
        if not text.isascii() and any(folded_word(c) != c.lower() for c in set(text)):
            written.update(regex.findall(_WORD, text))
    small: Counter[str] = Counter()
    for word, count in written.items():
        small[word.replace("İ", "i").lower()] += count
    return {folded_word(word): word for word, _ in reversed(small.most_common())}
