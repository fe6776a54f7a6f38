"""Which script a text is written in."""

import unicodedata
from collections import Counter
from functools import lru_cache

_SAMPLE = 128
# Japanese mixes these in proportions that vary from text to text.
_HAN_AND_KANA = {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC", "HENTAIGANA"}
_TWO_WORD_NAMES = {"OLD", "LINEAR", "TAI", "NEW", "OL", "MEETEI", "CANADIAN"}


def main_script(text: str) -> str:
    """The script of most of the letters, such as "Latin"; "" for a text without letters."""
    shares = script_shares(text)
    return max(shares, key=shares.__getitem__, default="")


def script_shares(text: str, sample: int = _SAMPLE) -> dict[str, float]:
    """Each script's share of about `sample` characters, taken evenly from the whole text."""
    taken = text[:: len(text) // sample | 1]
    if taken.isascii() and taken.lower() != taken.upper():
        return {"Latin": 1.0}
    counts = Counter(map(script_of, taken))
    del counts[""]
    if not counts:
        counts = Counter(filter(None, map(script_of, sorted(set(text)))))
    total = counts.total()
    return {script: count / total for script, count in counts.items()}


@lru_cache(maxsize=1 << 16)
def script_of(character: str) -> str:
    """The script of a letter, read from its Unicode name; "" for any other character."""
    category = unicodedata.category(character)
    if category == "Co":
        return "Private use"
    if category not in ("Lu", "Ll", "Lt", "Lo", "Cn"):
        return ""
    # NFKC takes full-width, half-width and mathematical letters to their plain forms.
    plain = unicodedata.normalize("NFKC", character).lstrip()[0]
    words = unicodedata.name(plain, "UNNAMED").split()
    if words[0] in _HAN_AND_KANA:
        return "Han and kana"
    return " ".join(words[: 2 if words[0] in _TWO_WORD_NAMES else 1]).title()
