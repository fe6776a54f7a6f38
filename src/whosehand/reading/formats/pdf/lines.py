"""Glyphs to lines of text, in the order that they are read."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from whosehand.reading.formats.pdf.glyphs import Glyph

UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
"""The scripts that put no spaces between words."""
_WORD_GAP = 0.15
_PRESENTATION_FORMS = "[\ufb00-\ufdef\ufe70-\ufefc\u2f00-\u2fdf]+"
_BULLET = "^[•◦▪●\uf0a7\uf0b7]\\s*(?=\\S)"
_DIRECTIONS = {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": "s", "ES": "s"}


class Line(NamedTuple):
    text: str
    left: float
    right: float
    height: float
    size: float
    is_rtl: bool


def page_lines(glyphs: list[Glyph]) -> list[Line]:
    glyphs = _with_drop_caps_raised(_without_overprint(glyphs))
    directions = "".join(_direction(glyph.text) for glyph in glyphs)
    is_rtl = directions.count("R") > directions.count("L")
    lines = [line for row in _rows(glyphs) if (line := _line(row, is_rtl))]
    return _with_brackets_righted(lines) if is_rtl else lines


def _without_overprint(glyphs: list[Glyph]) -> list[Glyph]:
    """Bold type and shadows are often made by drawing a glyph again, a hair to one side."""
    kept = []
    drawn: dict[tuple[str, float, float, float], list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        text, left, right, height, size = glyph
        size = round(size, 0) or 1.0
        reach = max(min(0.1 * size, 0.4 * (right - left)), 0.02 * size)
        columns = {(left - reach) // size, (left + reach) // size}
        rows = {(height - reach) // size, (height + reach) // size}
        near = (other for x in columns for y in rows for other in drawn.get((text, size, x, y), ()))
        if not any(abs(o.left - left) < reach and abs(o.height - height) < reach for o in near):
            drawn[text, size, left // size, height // size].append(glyph)
            kept.append(glyph)
    return kept


def _with_drop_caps_raised(glyphs: list[Glyph]) -> list[Glyph]:
    """A drop capital stands on a lower line than the word that it begins."""
    for index, (capital, following) in enumerate(pairwise(glyphs)):
        if (
            capital.size > 1.8 * following.size
            and 0.5 * following.size < following.height - capital.height < capital.size
            and capital.left < following.left < capital.right + capital.size
        ):
            glyphs[index] = following._replace(
                text=capital.text, left=capital.left, right=following.left
            )
    return glyphs


def _direction(text: str) -> str:
    return _DIRECTIONS.get(unicodedata.bidirectional(text[0]), " ")


def _is_mark(glyph: Glyph) -> bool:
    return unicodedata.category(glyph.text[0]) == "Mn"


def _rows(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """Following the order of drawing keeps the columns of a page apart."""
    rows: list[list[Glyph]] = []
    base = None
    for glyph in glyphs:
        reach = (1.0 if _is_mark(glyph) else 0.6) * max(glyph.size, base.size if base else 0)
        if base is None or abs(glyph.height - base.height) > reach:
            rows.append([])
            base = glyph
        elif _is_mark(base) or (glyph.size > base.size and not _is_mark(glyph)):
            base = glyph
        rows[-1].append(glyph)
    return rows


def _with_marks_attached(row: list[Glyph]) -> list[Glyph]:
    """Right-to-left text is drawn backwards, so a vowel sign may come before its letter."""
    bases: list[Glyph] = []
    marks: list[tuple[int, Glyph]] = []
    for glyph in row:
        if _is_mark(glyph):
            marks.append((len(bases), glyph))
        else:
            bases.append(glyph)
    for following, mark in marks if bases else ():
        near = [index for index in (following, following - 1) if 0 <= index < len(bases)]
        rtl = [index for index in near if _direction(bases[index].text) == "R"]
        # Whichever way the line is drawn, the letter that is read first is on the right.
        close = [(bases[i].left, i) for i in rtl if abs(bases[i].left - mark.left) < 2 * mark.size]
        index = max(close)[1] if close else near[-1]
        bases[index] = bases[index]._replace(text=bases[index].text + mark.text)
    return bases


def _line(row: list[Glyph], is_rtl: bool) -> Line | None:
    ordered = sorted(_with_marks_attached(row), key=lambda glyph: glyph.left)
    inked = [glyph for glyph in ordered if not glyph.text.isspace()]
    if not inked:
        return None
    units: list[str] = []
    edge = ordered[0].right
    for glyph in ordered:
        if units and glyph.left - edge > _WORD_GAP * glyph.size:
            pair = units[-1][-1] + glyph.text[0]
            if not re.search(rf"\s|{UNSPACED}{{2}}", pair):
                units.append(" ")
        units.append(glyph.text)
        edge = max(edge, glyph.right)
    text = "".join(_logical_order(units, is_rtl)).strip()
    # Only ligatures and letter shapes are undone: NFKC would also turn "…" into three dots.
    text = re.sub(_PRESENTATION_FORMS, lambda form: unicodedata.normalize("NFKC", form[0]), text)
    text = re.sub(_BULLET, "", text)
    if is_rtl:
        # A paragraph laid out from the left puts its last full stop at the right-hand end.
        text = re.sub(r"^(?!\.\.\.)([.!:]+)(.+)", lambda found: found[2] + found[1][::-1], text)
    largest = max(inked, key=lambda glyph: glyph.size)
    return Line(text, inked[0].left, inked[-1].right, largest.height, largest.size, is_rtl)


def _logical_order(units: list[str], is_rtl: bool) -> list[str]:
    """Undo the bidirectional layout, a glyph at a time so that ligatures stay whole."""
    directions = "".join(map(_direction, units))
    if "R" not in directions:
        return units
    units = list(units)
    for stretch in re.finditer(r".+" if is_rtl else r"R([^L]*R)?", directions):
        start, end = stretch.span()
        backwards = units[start:end]
        # Numbers and Latin words run forwards inside right-to-left text.
        for run in re.finditer(r"L([^R]*L)?N*|N(s?N)*", directions[start:end]):
            backwards[run.start() : run.end()] = reversed(backwards[run.start() : run.end()])
        units[start:end] = reversed(backwards)
    return units


def _with_brackets_righted(lines: list[Line]) -> list[Line]:
    """Some programs name a mirrored bracket by its shape, and others by its meaning."""
    text = "\n".join(line.text for line in lines)
    swaps: dict[int, str] = {}
    for opening, closing in ("()", "[]", "«»"):
        at_start = [len(re.findall(rf"(?<!\S)\{mark}\w", text)) for mark in (opening, closing)]
        if at_start[1] > at_start[0]:
            swaps |= {ord(opening): closing, ord(closing): opening}
    return [line._replace(text=line.text.translate(swaps)) for line in lines]
