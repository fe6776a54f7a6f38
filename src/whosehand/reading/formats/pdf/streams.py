"""pdfminer unpacks a stream whole, so each layer of packing is first measured in pieces."""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from pdfminer import pdftypes
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream

from whosehand.reading.problems import MB, refuse_above

MAX_STREAM_BYTES = 200 * MB
_PIECE_BYTES = 4096  # Deflate expands a piece by 1,032 times at most


class MeasuringParser(PDFParser):
    def push(self, *entries: Any) -> None:
        for position, value in entries:
            if type(value) is PDFStream:
                value = _MeasuredStream(value.attrs, value.rawdata or b"", value.decipher)
            super().push((position, value))


class _MeasuredStream(PDFStream):
    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            assert self.objid is not None and self.genno is not None
            data = self.decipher(self.objid, self.genno, data, self.attrs)
        for packing, parameters in self.get_filters():
            for size in accumulate(_unpacked_sizes(data, packing)):
                refuse_above(MAX_STREAM_BYTES, size, "has a part that unpacks to")
            data = PDFStream({"Filter": [packing], "DecodeParms": [parameters]}, data).get_data()
        self.data, self.rawdata = data, None


def _unpacked_sizes(data: bytes, packing: object) -> Iterator[int]:
    if packing in pdftypes.LITERALS_FLATE_DECODE:
        inflater = zlib.decompressobj()
        with suppress(zlib.error):  # pdfminer has its own way with damage
            for start in range(0, len(data), _PIECE_BYTES):
                yield len(inflater.decompress(data[start : start + _PIECE_BYTES]))
                if inflater.eof:
                    break
    elif packing in pdftypes.LITERALS_LZW_DECODE:
        yield from map(len, LZWDecoder(io.BytesIO(data)).run())
    elif packing in pdftypes.LITERALS_RUNLENGTH_DECODE:
        # A code below 128 opens code + 1 plain bytes, and one above repeats the next byte.
        at = 0
        while at < len(data) and (code := data[at]) != 128:
            yield code + 1 if code < 128 else 257 - code
            at += code + 2 if code < 128 else 2
    elif packing in pdftypes.LITERALS_CCITTFAX_DECODE:
        raise ValueError("Only a picture is packed as a fax, and pictures are never unpacked.")
