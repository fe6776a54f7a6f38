import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whosehand
from whosehand.errors import InputError, OptionError
from whosehand.reading import normalised, read_corpus, stream_text, streaming
from whosehand.reading.text import decode

# Model-written.
ENGLISH = "The café had closed, so she said “never mind” and walked on — slowly, as was her way.\n"
CZECH = "Včera večer jsme šli kolem řeky a dlouho mluvili o tom, že příští léto už zůstaneme.\n"
RUSSIAN = "Вчера вечером мы шли вдоль реки и долго говорили о том, что летом останемся дома.\n"
GREEK = "Χθες το βράδυ περπατήσαμε δίπλα στο ποτάμι και μιλήσαμε πολύ για το καλοκαίρι.\n"
ARABIC = "مشينا أمس على ضفة النهر وتحدثنا طويلا عن الصيف القادم وعن البيت القديم في القرية.\n"
JAPANESE = "昨日の夜、私たちは川に沿って歩き、来年の夏のことを長い間話していました。\n"
CHINESE = "昨天晚上我们沿着河边散步，谈了很久明年夏天的计划，还说起了村里的老房子。\n"
AWKWARD = "ae\r\n \u0301\u0323é\ufeff\u1100\u1161\u11a8字😀"


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("a\r\nb\rc\n", "a\nb\nc\n"),
        ("\ufeffe\u0301", "é"),
        ("a\ud800b", "a\ufffdb"),
        ("\ud83d\ude00", "😀"),
        ("  kept…\xa0ﬁ\t\n\n", "  kept…\xa0ﬁ\t\n\n"),
    ],
)
def test_normalised(raw, clean):
    assert normalised(raw) == clean


@given(st.text(st.characters(codec=None) | st.sampled_from(AWKWARD + "\udc80")))
def test_normalised_text_is_settled(raw):
    text = normalised(raw)
    assert unicodedata.is_normalized("NFC", text)
    assert not {"\r", "\ufeff"} & set(text)
    assert normalised(text.encode("utf-8").decode("utf-8")) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((RUSSIAN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251")),
        *((ENGLISH, name) for name in ("utf-16-le", "utf-32", "cp1252")),
        *((JAPANESE, name) for name in ("shift_jis", "euc_jp", "iso2022_jp")),
        (CZECH, "cp1250"),
        (GREEK, "cp1253"),
        (ARABIC, "cp1256"),
        (CHINESE, "gb18030"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_encodings_are_found_and_legacy_ones_named(write, text, encoding):
    data = (text * 2).replace("\n", "\r\n").encode(encoding)
    write({"q/a.txt": data, "q/b.txt": data, "q/ascii.txt": "Plain."})
    corpus = read_corpus("q", role="questioned")
    assert corpus.texts == [text * 2, "Plain.", text * 2]
    noted = [finding.documents for finding in corpus.findings]
    assert noted == ([] if encoding.startswith("utf") else [("q/a.txt", "q/b.txt")])


def test_one_stray_byte_does_not_garble_utf8(write):
    write({"a.txt": CZECH.encode() + b"\x92" + CZECH.encode()})
    corpus = read_corpus("a.txt", role="any")
    assert corpus.texts == [f"{CZECH}\ufffd{CZECH}"]
    assert [finding.severity for finding in corpus.findings] == ["warning"]


def test_the_encoding_option_leaves_unicode_files_alone(write):
    write({f"q/{name}": "Да".encode(name) for name in ("koi8-r", "utf-16", "utf-8")})
    corpus = read_corpus("q", role="any", encoding="KOI8-R")
    assert (corpus.texts, corpus.findings) == (["Да"] * 3, ())


@pytest.mark.parametrize(
    ("text", "saved", "declared", "given"),
    [
        ("Да", "koi8-r", "KOI8-R", "cp1251"),
        ("Да", "utf-8", "iso-8859-1", None),
        ("“é”", "cp1252", "iso-8859-1", None),
        ("Да", "cp1251", "us-ascii", "cp1251"),
        (RUSSIAN, "cp1251", "x-unknown", None),
        (RUSSIAN, "cp1251", "utf-8", None),
        ("猫", "iso2022_jp", "iso-2022-jp", None),
        ("Plain.", "ascii", None, "utf-16"),
    ],
    ids=range(8),
)
def test_a_declared_encoding_counts_where_it_fits(text, saved, declared, given):
    assert decode(text.encode(saved), given, declared)[0] == text


def test_a_wrong_encoding_option_is_named(write):
    write({"a.txt": RUSSIAN.encode("cp1251")})
    with pytest.raises(InputError, match=r"a\.txt is not valid utf-8.*--encoding"):
        read_corpus("a.txt", role="any", encoding="utf8")
    with pytest.raises(OptionError, match="rot13"):
        read_corpus("a.txt", role="any", encoding="rot13")


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(streaming, "STREAM_ABOVE_BYTES", 0)
    monkeypatch.setattr(streaming, "BLOCK_BYTES", 8)


def test_blocks_add_up_to_the_text(tmp_path, small_blocks):
    @given(st.text(AWKWARD, min_size=1), st.sampled_from(["utf-8", "utf-16"]))
    def check(text, encoding):
        (tmp_path / "a.txt").write_bytes(text.encode(encoding))
        assert "".join(stream_text(tmp_path / "a.txt")) == normalised(text)

    check()


def test_blocks_end_at_line_ends_in_a_legacy_encoding(write, small_blocks, monkeypatch):
    monkeypatch.setattr(streaming, "BLOCK_BYTES", 300)
    text = "Plain.\n" * 50 + RUSSIAN * 20
    write({"a.txt": text.encode("cp1251")})
    blocks = list(stream_text("a.txt"))
    assert "".join(blocks) == text
    assert len(blocks) > 5 and all(block.endswith("\n") for block in blocks)


def test_only_a_large_plain_file_is_streamed(write, monkeypatch):
    write(["a.txt", "a.html", "a.csv", "a.mbox", "folder/a.txt"])
    assert stream_text("a.txt") is None
    monkeypatch.setattr(streaming, "STREAM_ABOVE_BYTES", 0)
    for other in ("a.html", "a.csv", "a.mbox", "folder", "missing.txt", "-", {"A": "text"}):
        assert stream_text(other) is None
    assert list(stream_text(Path("a.txt")))


@pytest.mark.parametrize(
    ("data", "severities"),
    [
        ((RUSSIAN * 20).encode("cp1251"), ["note"]),
        ((RUSSIAN * 20).encode(), []),
        ((RUSSIAN * 20).encode() + b"\xff.", ["warning"]),
    ],
    ids=["legacy", "utf-8", "stray byte"],
)
def test_a_streamed_file_is_recorded_like_any_other(data, severities, write, monkeypatch):
    write({"a.txt": data})
    whole = whosehand.profile("a.txt")
    monkeypatch.setattr(streaming, "STREAM_ABOVE_BYTES", 0)
    monkeypatch.setattr(streaming, "BLOCK_BYTES", 600)
    assert whosehand.profile("a.txt") == whole
    assert [finding.severity for finding in whole.findings] == severities
    assert [source.name for source in whole.run.inputs] == ["a.txt"]
