"""Arabic and Persian: what varies with the editor, the keyboard or the file, not the author."""

import re
import unicodedata

# Hamza and madda (U+0653 to U+0655) are missing on purpose: they are part of a letter.
_VOWELS = (
    "\u0610-\u061a\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed"
    "\u08d3-\u08e1\u08e3-\u08ff"
)
_TATWEEL = "\u0640"
_DIRECTIONS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_MARKS = _VOWELS + _TATWEEL + _DIRECTIONS
_FORMS = "\ufb50-\ufdff\ufe70-\ufefc"

_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "0123456789" * 2)
_PUNCTUATION = str.maketrans("،؛؟۔٪٫٬٭", ",;?.%.,*")
_LETTERS = str.maketrans(
    dict.fromkeys("أإآٱ", "ا") | dict.fromkeys("ىی", "ي") | {"ة": "ه", "ک": "ك"}
)


def without_arabic_marks(text: str) -> str:
    """Drop vowel marks, tatweel and direction marks, and spell out presentation forms."""
    if text.isascii() or not re.search(f"[{_MARKS}{_FORMS}]", text):
        return text
    # NFKC on the whole text would also turn "…" into three dots.
    text = re.sub(f"[{_FORMS}]+", _spelled_out, text)
    return unicodedata.normalize("NFC", re.sub(f"[{_MARKS}]+", "", text))


def _spelled_out(forms: re.Match[str]) -> str:
    # The isolated form of a vowel decomposes to a space and the vowel.
    return "".join(unicodedata.normalize("NFKC", form).lstrip(" ") for form in forms[0])


def with_ascii_digits(text: str) -> str:
    return text.translate(_DIGITS)


def with_ascii_punctuation(text: str) -> str:
    return text.translate(_PUNCTUATION)


def without_zwnj(text: str) -> str:
    """Drop the zero-width non-joiner after an Arabic letter. Indic scripts keep theirs."""
    return re.sub("(?<=[\u0600-\u06ff])\u200c+", "", text)


def with_folded_letters(text: str) -> str:
    """One alef, one ya, one kaf, and ha for ta marbuta."""
    return text.translate(_LETTERS)
