"""PDF, which holds glyphs at positions: words, lines and paragraphs have to be put together."""

from whosehand.reading.formats import Extracted
from whosehand.reading.formats.pdf.glyphs import UNKNOWN, read_pages
from whosehand.reading.formats.pdf.lines import page_lines
from whosehand.reading.formats.pdf.paragraphs import paragraphs
from whosehand.reading.formats.prose import tidy
from whosehand.reading.problems import Unreadable

_OCR = "Run it through text recognition (OCR), or use the document that it was made from."


def read(data: bytes, encoding: str | None) -> Extracted:
    pages = []
    scans, unread = 0, []
    page_width = 0.0
    for page in read_pages(data):
        pages.append(page_lines(page.glyphs))
        # A scanner may stamp a few words on the picture of each page.
        scans += (is_scan := page.is_picture and len(page.glyphs) < 100)
        if is_scan or (page.has_drawing and not page.glyphs):
            unread.append(len(pages))
        page_width = page_width or page.width
    text = tidy(paragraphs(pages, page_width))
    if not text or 2 * scans > len(pages):
        raise Unreadable(
            "has little or no text, and is probably a scan that needs text recognition (OCR)",
            "Run it through that, or use the document that it was made from.",
        )
    if text.count(UNKNOWN) > 0.02 * len(text):
        raise Unreadable("has fonts that do not say which letters they show", _OCR)
    return Extracted(text.replace(UNKNOWN, ""), None, scanned_pages=tuple(unread))
