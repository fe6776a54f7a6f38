"""Small files that once took minutes or gigabytes."""

import zlib

import pytest

from whosehand.errors import InputError
from whosehand.reading import read_corpus
from whosehand.reading.tables import sheet_sizes

LINE = "BT /F 9 Tf (ab) Tj ET"


def test_each_is_refused_with_its_cause(text_of, docx, pdf, zipped):
    attributes = " ".join(f'a{number}="1"' for number in range(600))
    codes = "1 beginbfrange <00000000> <7fffffff> <0041> endbfrange"
    widths = b"/Subtype/Type0/DescendantFonts[<</Subtype/CIDFontType2/W[1 [5] 0 4000000000 500]>>]"
    packed = {"stream_entries": b"/Filter/FlateDecode"}
    files = {
        "properties.docx": (docx(f"<p><pPr>{'<x/>' * 300}</pPr></p>"), "damaged"),
        "attributes.html": (f"<p {attributes}>a", "500 attributes"),
        "attributes.xml": (f"<TEI {attributes}/>", "500 attributes"),
        "cell.xlsx": (zipped({"xl/worksheets/a.xml": "<c" + ' r="A1" t="s"' * 60_000}), "damaged"),
        "drawn.pdf": (pdf(zlib.compress(b"q Q " * 600_000), **packed), "100 times its size"),
        "codes.pdf": (pdf(codes, font=b"/Subtype/Type1/ToUnicode 4 0 R"), "1,000,000 characters"),
        "widths.pdf": (pdf(LINE, font=widths + b"/Encoding/Identity-H"), "1,000,000 characters"),
        "nested.rtf": ("{\\rtf1" + "{" * 3000, "nested too deeply"),
        "parameters.eml": (
            f'From: a@example.org\nContent-Type: a/b; c="{";" * 5000}\n\n',
            "damaged",
        ),
    }
    for name, (content, cause) in files.items():
        with pytest.raises(InputError, match=f"^{name} .*{cause}"):
            text_of(name, content)


def test_a_telegram_date_that_is_no_text(text_of):
    export = '{"messages": [{"type": "message", "from": "A", "date": [], "text": "Hello"}]}'
    assert text_of("result.json", export).strip() == "Hello"


def test_an_xls_is_held_to_the_limit_of_cells(write, libreoffice, monkeypatch):
    write({"a.csv": "author,text\nA,one\n" + "\n" * 97 + ",stray\n"})
    libreoffice(["a.csv"], "xls", ".")
    monkeypatch.setattr(sheet_sizes, "MAX_CELLS", 200)
    assert read_corpus("a.xls", role="any").texts == ["one", "stray"]
    monkeypatch.setattr(sheet_sizes, "MAX_CELLS", 199)
    with pytest.raises(InputError, match=r"a\.xls spans more than the limit"):
        read_corpus("a.xls", role="any")
