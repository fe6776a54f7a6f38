"""The glyphs of each page, in the order that they are drawn."""

import io
import logging
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value
from pdfminer.utils import decode_text

from whosehand.reading.formats.pdf.fonts import MeasuringResources
from whosehand.reading.formats.pdf.streams import MeasuringParser
from whosehand.reading.problems import MAX_PACKING_RATIO, MB, Unreadable, encrypted, refuse_above

UNKNOWN = "\0"
MAX_PAGE_BYTES = 20 * MB
MAX_PAGE_GLYPHS = 500_000
_LEAST_ALLOWANCE = 2 * MB
_BLANK_PAGE_BYTES = 2000


class Glyph(NamedTuple):
    """`left` and `right` are measured along the line of writing, and `height` across it."""

    text: str
    left: float
    right: float
    height: float
    size: float


class Page(NamedTuple):
    glyphs: list[Glyph]
    width: float
    is_picture: bool
    has_drawing: bool
    """Any picture, or as many strokes as letters take once they are turned into outlines."""


def read_pages(data: bytes) -> Iterator[Page]:
    logger = logging.getLogger("pdfminer")
    if not logger.handlers:
        logger.addHandler(logging.NullHandler())
    if b"%%EOF" not in data[-4096:]:
        raise Unreadable("is cut off, or not a PDF", "Get a whole copy.")
    try:
        document = PDFDocument(MeasuringParser(io.BytesIO(data)))
    except PDFEncryptionError as error:
        raise encrypted() from error
    resources = MeasuringResources()
    allowance = max(_LEAST_ALLOWANCE, MAX_PACKING_RATIO * len(data))
    for page in PDFPage.create_pages(document):
        recorder = _Recorder(resources, allowance)
        _Interpreter(resources, recorder).process_page(page)
        allowance -= recorder.drawn_bytes
        left, bottom, right, top = page.mediabox
        is_picture = recorder.picture_area > 0.3 * abs((right - left) * (top - bottom))
        has_drawing = recorder.picture_area > 0 or recorder.drawn_bytes > _BLANK_PAGE_BYTES
        yield Page(recorder.glyphs, abs(right - left), is_picture, has_drawing)


class _Interpreter(PDFPageInterpreter):
    def execute(self, streams: Sequence[object]) -> None:
        recorder: Any = self.device
        recorder.drawn_bytes += sum(len(stream_value(stream).get_data()) for stream in streams)
        refuse_above(MAX_PAGE_BYTES, recorder.drawn_bytes, "has a page that unpacks to")
        # Pages and forms can draw one stream over and over.
        if recorder.drawn_bytes > recorder.allowance:
            raise Unreadable(
                f"unpacks to more than the limit of {MAX_PACKING_RATIO} times its size",
                "Use the document that it was made from.",
            )
        super().execute(streams)


class _Recorder(PDFTextDevice):
    def __init__(self, resources: PDFResourceManager, allowance: int) -> None:
        super().__init__(resources)
        self.allowance = allowance
        self.glyphs: list[Glyph] = []
        self.picture_area = 0.0
        self.drawn_bytes = 0
        self._spans: list[tuple[int, str | None]] = []

    def render_image(self, name: str, stream: Any) -> None:
        a, b, c, d, _, _ = self.ctm or (0,) * 6
        self.picture_area += abs(a * d - b * c)

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        """Marked content can say what its glyphs stand for, or that they are page furniture."""
        props = props if isinstance(props, dict) else {}
        stated = props.get("ActualText")
        text = decode_text(stated) if isinstance(stated, bytes) else None
        is_furniture = getattr(props.get("Type"), "name", "") == "Pagination"
        self._spans.append((len(self.glyphs), "" if is_furniture else text))

    def end_tag(self) -> None:
        start, text = self._spans.pop() if self._spans else (0, None)
        if text is None or not (inside := self.glyphs[start:]):
            return
        base = max(inside, key=lambda glyph: glyph.right - glyph.left)
        wide = [glyph for glyph in inside if glyph.right > glyph.left] or inside
        left, right = min(g.left for g in wide), max(g.right for g in wide)
        self.glyphs[start:] = [base._replace(text=text, left=left, right=right)] if text else []

    def render_char(
        self,
        matrix: Any,
        font: Any,
        fontsize: float,
        scaling: float,
        rise: float,
        cid: int,
        *_: Any,
    ) -> float:
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = UNKNOWN
        advance: float = font.char_width(cid) * fontsize * scaling
        a, b, c, d, x, y = matrix
        along_x, along_y = (-c, -d) if font.is_vertical() else (a, b)
        scale = math.hypot(along_x, along_y) or 1.0
        left = (x * along_x + y * along_y) / scale
        height = (y * along_x - x * along_y) / scale
        if len(self.glyphs) >= MAX_PAGE_GLYPHS:
            raise Unreadable(
                f"has a page with more than the limit of {MAX_PAGE_GLYPHS:,} characters",
                "Use the document that it was made from.",
            )
        if text:
            size = abs(fontsize) * math.hypot(c, d)
            self.glyphs.append(Glyph(text, left, left + abs(advance) * scale, height, size))
        return advance
