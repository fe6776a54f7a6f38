"""Serbian Cyrillic to Latin."""

import re
from functools import cache

lazy from cyrtranslit import to_latin

_ALPHABET = "абвгдђежзијклљмнњопрстћуфхцчџшѐѝ"
_SERBIAN = _ALPHABET + _ALPHABET.upper()
_CYRILLIC = "\u0400-\u052f"
_FOREIGN = f"[^\x00-\u03ff\u0530-\U0010ffff{_SERBIAN}]"


def serbian_to_latin(text: str) -> str:
    """Transliterate Serbian. A text or a word in another Cyrillic language stays as it is."""
    if text.isascii() or not _has_cyrillic(text) or _is_another_language(text):
        return text
    return re.sub(f"[{_CYRILLIC}]+", _latin_word, text)


def _has_cyrillic(text: str) -> bool:
    """By the first bytes in UTF-8, which are found faster than a pattern."""
    return any(map(text.encode("utf-8", "ignore").__contains__, b"\xd0\xd1\xd2\xd3\xd4"))


def _is_another_language(text: str) -> bool:
    def count(letters: str) -> int:
        return sum(map(text.count, letters + letters.upper()))

    # Macedonian shares ј, љ, њ and џ with Serbian, but has ѓ and ќ for ђ and ћ.
    return len(re.findall(_FOREIGN, text)) > count("ђјљњћџ") or count("ѓќ") > count("ђћ")


def _latin_word(match: re.Match[str]) -> str:
    word = match[0]
    if word.strip(_SERBIAN):
        return word
    latin = word.translate(_table())
    # Љ is "Lj" in Љубав and in an initial, but "LJ" in ЉУБАВ.
    return latin.upper() if len(word) > 1 and word.isupper() else latin


@cache
def _table() -> dict[int, str]:
    return {ord(letter): to_latin(letter, "sr", preserve_accents=True) for letter in _SERBIAN}
