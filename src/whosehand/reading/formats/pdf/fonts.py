"""pdfminer lists every code in a font's ranges, so a few bytes could ask for billions."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdftypes import PDFStream, resolve1

from whosehand.reading.problems import Unreadable

MAX_CODES = 1_000_000
_RANGES = rb"(?s)begin(?:bf|cid)range(.*?)(?:end(?:bf|cid)range|\Z)"
_RANGE = rb"<([0-9A-Fa-f]{1,32})>\s*+<([0-9A-Fa-f]{1,32})>\s*+(?:<[^<>]*+>|\[[^\[\]]*+\]|\d+)"


class MeasuringResources(PDFResourceManager):
    def __init__(self) -> None:
        super().__init__()
        self._measured: set[object] = set()

    def get_font(self, objid: object, spec: Mapping[str, object]) -> PDFFont:
        if objid is None or objid not in self._measured:
            self._measured.add(objid)
            if sum(max(size, 0) for size in _range_sizes(spec)) > MAX_CODES:
                raise Unreadable(
                    f"has a font with more than the limit of {MAX_CODES:,} characters",
                    "Use the document that it was made from.",
                )
        return super().get_font(objid, spec)


def _range_sizes(spec: Mapping[str, Any]) -> Iterator[float]:
    if isinstance(letters := resolve1(spec.get("ToUnicode")), PDFStream):
        for section in re.findall(_RANGES, letters.get_data()):
            for first, last in re.findall(_RANGE, section):
                yield int(last, 16) - int(first, 16)
    # Widths are given as `first [each]`, or as `first last` and one value (three if vertical).
    for key, length in (("W", 3), ("W2", 5)):
        numbers: list[float] = []
        for item in map(resolve1, resolve1(spec.get(key)) or ()):
            numbers = [*numbers, item] if isinstance(item, int | float) else []
            if len(numbers) == length:
                yield numbers[1] - numbers[0]
                numbers = []
