"""Printed lines back to paragraphs: where a line broke is the printer's doing, not the author's."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from whosehand.reading.formats.pdf.lines import UNSPACED, Line

_WRAP = "\ue000\ue001"
"""Stands where a line was folded, until it is known whether a hyphen there belongs."""


def paragraphs(pages: list[list[Line]], page_width: float) -> str:
    lines = [line for page in _without_furniture(pages) for line in page]
    if not lines:
        return ""
    widths = sorted(line.right - line.left for line in lines)
    measure = widths[len(widths) * 95 // 100]
    extent = max(line.right for line in lines) - min(line.left for line in lines)
    if extent < 0.55 * page_width:
        measure = page_width  # Verse or a short note: no line reaches the margin.
    pairs = list(pairwise(lines))
    drops = [(a.height - b.height, _is_full(a, b, measure)) for a, b in pairs]
    usual = [drop for drop, is_full in drops if drop > 0 and is_full]
    leading = median_low(usual or [drop for drop, _ in drops if drop > 0] or [0.0])
    pieces = [lines[0].text]
    for (line, following), (drop, is_full) in zip(pairs, drops, strict=True):
        if is_full and drop < 1.2 * leading and not _opens_paragraph(line, following):
            pieces += [_WRAP, following.text]
        else:
            pieces += ["\n\n" if drop > 1.9 * leading else "\n", following.text]
    return _unfolded("".join(pieces))


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and the lines that recur at the top or the foot of pages."""

    def shape(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.height)

    def rim(page: list[Line]) -> set[Line]:
        ordered = sorted(page, key=lambda line: line.height)
        return {*ordered[:1], *ordered[-1:]}

    counts = Counter(shape(line) for page in pages for line in rim(page))
    often = min(3, max(2, len(pages)))
    kept = []
    for page in pages:
        furniture = {
            line
            for line in rim(page)
            if counts[shape(line)] >= often or re.fullmatch(r"[\W]*\d{1,4}[\W]*", line.text)
        }
        kept.append([line for line in page if line not in furniture])
    return kept if any(kept) else pages


def _is_full(line: Line, following: Line, measure: float) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    letters = 1 if re.match(UNSPACED, following.text) else len(following.text.split()[0])
    word = (following.right - following.left) * (letters + 1) / len(following.text)
    # Letters differ in width, and a line may be indented; an unfinished sentence runs on.
    slack = line.size * (0.5 if _ends_sentence(line) else 4)
    return line.right - line.left + word + slack > measure


def _ends_sentence(line: Line) -> bool:
    return bool(re.search(r"[.!?:…؟。！？।][\W]{0,2}$", line.text[-3:]))


def _opens_paragraph(line: Line, following: Line) -> bool:
    inset = line.right - following.right if line.is_rtl else following.left - line.left
    is_indented = 0.8 * line.size < inset < 5 * line.size
    is_resized = abs(line.size - following.size) > 0.15 * line.size
    return is_resized or (is_indented and _ends_sentence(line))


def _unfolded(text: str) -> str:
    """Join folded lines. The rest of the text shows whether a hyphen at a fold belongs."""
    broken = rf"\b(\w+)[-\u2010]{_WRAP}(\w+)"
    words = set(re.findall(r"\w+(?:-\w+)*", text.lower()))
    halves = re.findall(broken, text.lower())
    is_hyphenated = sum((a + b in words) - (f"{a}-{b}" in words) for a, b in halves) > 0

    def mend(match: re.Match[str]) -> str:
        whole, compound = match[1] + match[2], f"{match[1]}-{match[2]}"
        if compound.lower() in words:
            return compound
        return whole if is_hyphenated or whole.lower() in words else compound

    text = re.sub(broken, mend, text)
    unspaced = rf"(?<={UNSPACED}){_WRAP}|{_WRAP}(?={UNSPACED})|(?<=\S[-\xad—]){_WRAP}"
    return re.sub(unspaced, "", text).replace(_WRAP, " ")
