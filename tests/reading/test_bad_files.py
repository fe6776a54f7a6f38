import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import openpyxl
import pytest

from whosehand.errors import InputError
from whosehand.reading import read_corpus
from whosehand.reading.problems import MAX_FILE_BYTES, MAX_FOLDER_DEPTH

PARAGRAPH = "<p><r><t>Text</t></r></p>"


@pytest.fixture
def bad_files(write, docx, pdf, zipped):
    picture = b"300 0 0 400 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"
    files = {
        "cut.docx": (docx(PARAGRAPH)[:-40], "cut off.*Get a whole copy"),
        "cut.pdf": (pdf("")[:-40], "cut off.*Get a whole copy"),
        "cut.rtf": (rb"{\rtf1 One {\b two", "cut off.*Get a whole copy"),
        "cut.xml": ("<TEI><text>One", "not well-formed.*Mend"),
        "scan.pdf": (pdf(picture), "scan.*OCR"),
        "stamped.pdf": (pdf(b"BT /F 9 Tf (Scanned) Tj ET " + picture), "scan.*OCR"),
        "binary.txt": (bytes(range(256)) * 8, "binary.*save its text"),
        "old.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "old Word.*Save it as .docx"),
        "plain.odt": ("Just text", "not an OpenDocument text.*extension"),
        "slides.pptx": (zipped({"ppt/a.xml": ""}), "no Word.*Save its text"),
    }
    write({f"k/A/{name}": data for name, (data, _) in files.items()} | {"k/B/good.txt": "Good"})
    return {f"k/A/{name}": message for name, (_, message) in files.items()}


def test_each_bad_file_gets_its_cause_and_fix(bad_files):
    for name, message in bad_files.items():
        with pytest.raises(InputError, match=f"^{name} .*{message}"):
            read_corpus(name, role="questioned")


def test_all_bad_known_files_are_listed_at_once(bad_files):
    with pytest.raises(InputError) as caught:
        read_corpus("k", role="known")
    assert all(name in str(caught.value) for name in bad_files)


@pytest.mark.parametrize("role", ["questioned", "any"])
def test_bad_files_do_not_lose_the_good_one(bad_files, role):
    corpus = read_corpus(["k", "missing.txt"], role=role)
    assert corpus.texts == ["Good"]
    failed = {finding.documents[0] for finding in corpus.findings if finding.severity == "error"}
    assert failed == {*bad_files, "missing.txt"}


def test_entities_cannot_read_another_file(write, docx, tmp_path):
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    write({"private.txt": "Private", "a.xml": f"{doctype}<TEI>&e;</TEI>"})
    write({"a.docx": docx("<p><r><t>&e;</t></r></p>", doctype)})
    for name in ("a.xml", "a.docx"):
        with pytest.raises(InputError, match="entity"):
            read_corpus(name, role="any")


def test_a_zip_cannot_reach_outside_itself(write, zipped, tmp_path):
    write({"private.txt": "Private", "up.zip": zipped({"../private.txt": "x"})})
    with pytest.raises(InputError, match="outside the zip"):
        read_corpus("up.zip", role="any")
    for path in ("../private.txt", tmp_path / "private.txt", "private.txt"):
        write({"t.zip": zipped({"t.csv": f"author,path\nA,{path}\n"})})
        with pytest.raises(InputError, match=r"outside the zip|does not exist"):
            read_corpus("t.zip", role="any")


def test_confinement(write, tmp_path):
    upload = tmp_path / "upload"
    write({"private.txt": "Private", "upload/k/A/1.txt": "a", "upload/k/B/1.txt": "b"})
    write({"upload.csv": "author,path\nX,k/A/1.txt\n"})
    for source, first in ((upload / "k", "A"), (upload, "k")):
        corpus = read_corpus(source, role="known", confine_to=upload)
        assert [d.id for d in corpus.documents] == ["k/A/1.txt", "k/B/1.txt"]
        assert corpus.documents[0].author == first
    write({"upload/up.csv": "A,../private.txt\n", "upload/far.csv": f"A,{tmp_path}/private.txt\n"})
    write({"upload/here.csv": "A,private.txt\n"})
    (upload / "link.txt").symlink_to(tmp_path / "private.txt")
    (upload / "k/C").symlink_to(tmp_path)
    for name in (
        "up.csv",
        "far.csv",
        "here.csv",
        "link.txt",
        "k",
        "../private.txt",
        "k/*/../../../*",
    ):
        with pytest.raises(InputError, match=r"points outside|does not exist") as caught:
            read_corpus(upload / name, role="known", confine_to=upload)
        assert str(upload) not in str(caught.value)


CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (500_000_000,) * 2)
from whosehand.reading import read_corpus
for finding in read_corpus("q", role="questioned").findings:
    print(finding)
"""


def inflating(size):
    packer = zlib.compressobj(1)
    return b"".join(packer.compress(b" " * 10**6) for _ in range(size // 10**6)) + packer.flush()


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is set in Linux's way")
def test_limits_refuse_under_a_memory_cap(write, zipped, docx, pdf):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    honest = zipped({"a.txt": "x"})
    at = honest.index(b"PK\x01\x02") + 24
    repeated = (
        '<table:table-row table:number-rows-repeated="999999">'
        '<table:table-cell table:number-columns-repeated="999"><text:p>'
    )
    shared = {
        "xl/sharedStrings.xml": f"<si>{'x' * 32_000}</si>",
        "xl/worksheets/a.xml": '<c r="A1" t="s"><v>0</v></c>' * 40_000,
    }
    files = {
        "repeated.ods": (zipped({"content.xml": repeated}), "10,000,000 cells"),
        "shared.xlsx": (zipped(shared), "limit of 1,000 MB"),
        "bomb.docx": (docx("<p/>" * 6_000_000), "100 times its size"),
        "vast.zip": (honest[:at] + b"\xff\xff\xff\x7f" + honest[at + 4 :], "limit of 1,000 MB"),
        "bzip.zip": (zipped({"a.txt": "x"}, zipfile.ZIP_BZIP2), "unusual method"),
        "nested.zip": (zipped({"inner.zip": honest}), "no other zip"),
        "deep.zip": (zipped({"a/" * (MAX_FOLDER_DEPTH + 1) + "a.txt": "x"}), "nested past"),
        "bomb.pdf": (pdf(inflating(210 * 10**6), stream_entries=b"/Filter/FlateDecode"), "200 MB"),
        "laughs.xml": (f'<!DOCTYPE x [<!ENTITY e0 "ha">{laughs}]><x>&e10;</x>', "entity"),
        "deep.xml": ("<a>" * 9999 + "</a>" * 9999, "nested too deeply"),
        "deep.html": ("<div>" * 9999 + "text", "nested too deeply"),
        "deep.md": (">" * 9999 + " text", "nested too deeply"),
        "crowded.html": ("<b>" * 3_000_001, "3,000,000 elements"),
        "huge.txt": ("", "limit of 1,000 MB"),
        "sparse.xlsx": ("", "10,000,000 cells"),
    }
    write({f"q/{name}": data for name, (data, _) in files.items()} | {"q/good.txt": "Good"})
    with Path("q/huge.txt").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1000000"] = "text", "far"
    workbook.save("q/sparse.xlsx")
    lines = subprocess.check_output([sys.executable, "-c", CAPPED], text=True).splitlines()
    for name, (_, message) in files.items():
        assert any(line.startswith(f"q/{name}") and message in line for line in lines), name
