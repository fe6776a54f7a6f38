"""Wrapping, spacing and quotation marks, which often come from the typesetter."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

lazy import regex

_WIDEST_WRAP = 132
_FULL = 0.8
_NEARLY_FULL, _NEARLY_ALL = 0.85, 0.85
_SENTENCE_ENDS = tuple(".!?:…\"'”’“»«)。！？」』؟।")
_QUOTES = str.maketrans(dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‘’‚‛‹›", "'"))


def with_plain_quotes(text: str) -> str:
    return text.translate(_QUOTES)


def without_space_before_punctuation(text: str) -> str:
    return re.sub(r"(?<=\S)[ \xa0\u202f]+(?=[,;:.!?،؛؟](?!\w))", "", text)


@cache
def is_unspaced(character: str) -> bool:
    """Whether this belongs to a script that puts no spaces between words."""
    if character < "\u0e00":  # Thai is the first of them: spare other texts the import
        return False
    if unicodedata.category(character)[0] not in "LM":
        # The punctuation of Chinese and Japanese, and the signs and digits of Thai and Lao.
        return bool(re.match("[\u0e00-\u0eff\u3000-\u33ff\uff00-\uff9f]", character))
    # Unicode's line-breaking classes know the scripts that may break between any letters.
    return bool(regex.match(r"[\p{lb=ID}\p{lb=CJ}\p{lb=NS}\p{lb=SA}]", character))


def as_paragraphs(text: str) -> str:
    """One paragraph a line, one empty line between paragraphs, and single spaces."""
    text = re.sub("  +", " ", text.replace("\t", " ").replace("\xa0", " "))
    lines = [line.strip() for line in text.strip().split("\n")]
    width = _wrapping_width(lines)
    marks_paragraphs = lines.count("") * 50 > len(lines)
    pieces = []
    for line, following in pairwise([*lines, ""]):
        if not line:
            continue
        # Where no empty lines mark them, a paragraph ends with a sentence that leaves room.
        closes = not marks_paragraphs and line.endswith(_SENTENCE_ENDS)
        if not following or not width or (closes and len(line) < _FULL * width):
            pieces += [line, "\n\n"]
        else:
            pieces += [line, "" if is_unspaced(line[-1]) and is_unspaced(following[0]) else " "]
    return "".join(pieces[:-1]) + "\n" if pieces else ""


def is_wrapped(text: str) -> bool:
    """Whether most lines break off at about one width, for want of room. Verse leaves room."""
    lines = [line.strip() for line in text.strip().split("\n")]
    width = _wrapping_width(lines)
    full = sum(_FULL * width <= len(line) <= width for line in lines)
    if not width or 2 * full <= len(lines) - lines.count(""):
        return False
    are_forced = [
        len(line) >= _NEARLY_FULL * width or len(line) + len(following.partition(" ")[0]) >= width
        for line, following in pairwise(lines)
        if line and following and not line.endswith(_SENTENCE_ENDS)
    ]
    return sum(are_forced) > _NEARLY_ALL * len(are_forced)


def _wrapping_width(lines: list[str]) -> int:
    """The length of a full line, or 0 if lines are long or seldom break off in a sentence."""
    lengths = sorted(len(line) for line in lines if line)
    if not lengths:
        return 0
    width = lengths[len(lengths) * 9 // 10]
    broken = sum(not line.endswith(_SENTENCE_ENDS) for line in lines[:-1] if line)
    return width if width <= _WIDEST_WRAP and broken * 4 >= len(lengths) else 0
