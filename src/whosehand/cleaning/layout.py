"""Wrapping, spacing and quotation marks, which often come from the typesetter."""

import re
from itertools import pairwise

_WIDEST_WRAP = 132
_SENTENCE_ENDS = tuple(".!?:…\"'”’“»«)。！？」』؟।")
_QUOTES = str.maketrans(dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‘’‚‛‹›", "'"))


def with_plain_quotes(text: str) -> str:
    return text.translate(_QUOTES)


def is_unspaced(character: str) -> bool:
    """Whether this belongs to a script that puts no spaces between words."""
    return (
        "\u3000" <= character <= "\u9fff"  # CJK
        or "\uff00" <= character <= "\uff9f"  # its full-width punctuation
        or "\u0e00" <= character <= "\u0eff"  # Thai and Lao
    )


def as_paragraphs(text: str) -> str:
    """One paragraph a line, one empty line between paragraphs, and single spaces."""
    lines = [re.sub("[ \t\xa0]+", " ", line.strip()) for line in text.strip().split("\n")]
    width = _usual_width(lines)
    marks_paragraphs = lines.count("") * 50 > len(lines)
    pieces = []
    for line, following in pairwise([*lines, ""]):
        if not line:
            continue
        # Where no empty lines mark them, a paragraph ends with a sentence that leaves room.
        closes = not marks_paragraphs and line.endswith(_SENTENCE_ENDS)
        if not following or width > _WIDEST_WRAP or (closes and _has_room(line, width)):
            pieces += [line, "\n\n"]
        else:
            pieces += [line, "" if is_unspaced(line[-1]) and is_unspaced(following[0]) else " "]
    return "".join(pieces[:-1]) + "\n" if pieces else ""


def is_wrapped(text: str) -> bool:
    """Whether most lines break off at about one width."""
    lines = [line.strip() for line in text.strip().split("\n")]
    width = _usual_width(lines)
    full = sum(0.8 * width <= len(line) <= width for line in lines)
    return 0 < width <= _WIDEST_WRAP and 2 * full > len(lines) - lines.count("")


def _has_room(line: str, width: int) -> bool:
    return width == 0 or len(line) < 0.8 * width


def _usual_width(lines: list[str]) -> int:
    """The length of a full line, or 0 if hardly a line breaks off within a sentence."""
    lengths = sorted(len(line) for line in lines if line)
    if not lengths:
        return 0
    width = lengths[len(lengths) * 9 // 10]
    broken = sum(not line.endswith(_SENTENCE_ENDS) for line in lines[:-1] if line)
    return width if width > _WIDEST_WRAP or broken * 4 >= len(lengths) else 0
