import io
import zlib

import pytest
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdftypes import LITERALS_FLATE_DECODE

from whosehand.errors import InputError
from whosehand.reading import read_corpus
from whosehand.reading.formats.pdf import streams

PAGE = b"BT /F 9 Tf (Words) Tj ET"


def lzw(data):
    """Each byte as its own code, with the table cleared before the codes would widen."""
    bits = "".join(f"{256:09b}{byte:09b}" for byte in data) + f"{257:09b}"
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8)


PACKINGS = {
    b"[/FlateDecode/FlateDecode]": lambda data: zlib.compress(zlib.compress(data)),
    b"[/ASCIIHexDecode/FlateDecode]": lambda data: zlib.compress(data).hex().encode() + b">",
    b"/LZWDecode": lzw,
    b"/RunLengthDecode": lambda data: (
        bytes([len(PAGE) - 1]) + PAGE + b"\x9d " * ((len(data) - len(PAGE)) // 100) + b"\x80"
    ),
}


@pytest.mark.parametrize("filters", PACKINGS)
def test_every_layer_of_packing_is_measured(filters, write, pdf, monkeypatch):
    packed = PACKINGS[filters](PAGE + b" " * 1000)
    write({"a.pdf": pdf(packed, stream_entries=b"/Filter" + filters)})
    monkeypatch.setattr(streams, "MAX_STREAM_BYTES", len(PAGE) + 1000)
    assert read_corpus("a.pdf", role="any").texts[0].strip() == "Words"
    monkeypatch.setattr(streams, "MAX_STREAM_BYTES", len(PAGE) + 999)
    with pytest.raises(InputError, match=r"a\.pdf has a part that unpacks to more"):
        read_corpus("a.pdf", role="any")


def test_an_encrypted_stream_is_measured_once_deciphered(pdf, monkeypatch):
    data = pdf(zlib.compress(PAGE)[::-1], stream_entries=b"/Filter/FlateDecode")
    document = PDFDocument(streams.MeasuringParser(io.BytesIO(data)))
    document.decipher = lambda number, generation, data, attributes=None: data[::-1]
    objects = map(document.getobj, document.xrefs[0].get_objids())
    (stream,) = (
        o for o in objects if hasattr(o, "rawdata") and o.get("Filter") in LITERALS_FLATE_DECODE
    )
    with monkeypatch.context() as patch, pytest.raises(InputError, match="unpacks to more"):
        patch.setattr(streams, "MAX_STREAM_BYTES", len(PAGE) - 1)
        stream.get_data()
    assert stream.get_data() == PAGE
